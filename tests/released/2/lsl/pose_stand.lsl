// snl-bridge pose stand: one seat. It animates its sitter only while they are in a pose that
// they agreed to, the game is not paused, and they have given permission.
// It plays the animation named after the pose, or after its kind, or the only one that it holds.
// In AVsitter furniture it animates nobody itself, and asks AVsitter for the pose by name.
// While someone sits on it, it passes a PAUSE on to the board, which may be too far off to hear.

integer FURNITURE = 7655100;
integer FURNITURE_CHANNEL = -7655100;
integer HUD_CHANNEL = -7655002;

integer AVSITTER_PLAY = 90000;
integer AVSITTER_PLAYING = 90045;
integer AVSITTER_READY = 90070;
integer AVSITTER_GOODBYE = 90065;
string AVSITTER_REST = "Rest";

list gPoses;      // avatar, board, what to play
list gPaused;     // boards
list gSitters;    // avatar, what is playing
key gUnrested;    // a new sitter whom AVsitter has not yet put at rest

integer gPrivate; // the board's private channel
list gPauses = ["pause"];
list gWords;      // other lines to pass on, each as gist() has it
list gListens;

// What a line amounts to, whatever its case, width, spaces, brackets and smileys:
// "/word" for a command, ":word" for an emote's first word, "=word" for a line that is only
// that word, and "" for talk. The ears, the HUD and the pose stand each have this function.
string gist(integer channel, string text)
{
    list words;
    string word;
    integer isCommand = channel != 0;
    integer before;
    integer length = llStringLength(text);
    integer i;
    for (i = 0; i <= length && llGetListLength(words) < 3; i += 1)
    {
        integer code = llOrd(text, i);
        if (code > 0xFF00 && code < 0xFF5F) code -= 0xFEE0;
        // 1 for a digit or a letter of an alphabet, 2 for Chinese, Japanese and Korean writing
        integer kind = (code > 47 && code < 58) || ((code | 32) > 96 && (code | 32) < 123) || (code > 0xBF && code < 0x2000);
        if ((code > 0x3040 && code < 0xD7A4) || (code > 0xFF65 && code < 0xFFA0)) kind = 2;
        if (kind != before && before)
        {
            words += [llToLower(word)];
            word = "";
        }
        if (kind) word += llChar(code);
        else if (code == 47 && words == [] && (i == 0 || llOrd(text, i + 1) > 64)) isCommand = TRUE;
        before = kind;
    }
    word = llList2String(words, 0);
    if (isCommand && word == "me") return ":" + llList2String(words, 1);
    if (isCommand) return "/" + word;
    if (llListFindList([word, word, word], words) == 0) return "=" + word;
    return "";
}

integer inAvsitter()
{
    return llGetInventoryType("[AV]sitA") == INVENTORY_SCRIPT;
}

string animationFor(string name, string kind)
{
    if (inAvsitter())
    {
        if (name == "") return AVSITTER_REST;
        return llGetSubString(name, 0, 22); // AVsitter keeps no more of a name.
    }
    integer count = llGetInventoryNumber(INVENTORY_ANIMATION);
    string found;
    integer i;
    for (i = 0; i < count; i += 1)
    {
        string held = llGetInventoryName(INVENTORY_ANIMATION, i);
        if (llToLower(held) == llToLower(name)) return held;
        if (llToLower(held) == llToLower(kind) || count == 1) found = held;
    }
    return found;
}

// For a sitter's key, a seat's number, or "" for every seat.
rest(string whom)
{
    llMessageLinked(LINK_SET, AVSITTER_PLAY, AVSITTER_REST, (key)whom);
}

// FALSE if it may not, yet.
integer play(key sitter, string old, string animation)
{
    if (inAvsitter())
    {
        // AVsitter would ignore a pose that it lacks, and go on with the old one.
        if (old != "") rest((string)sitter);
        if (animation != "") llMessageLinked(LINK_SET, AVSITTER_PLAY, animation, sitter);
        return TRUE;
    }
    if (llGetPermissionsKey() != sitter || !(llGetPermissions() & PERMISSION_TRIGGER_ANIMATION)) return FALSE;
    // With no animation at all, a sitter would be frozen in the last one's final frame.
    if (old == "") old = "sit";
    if (animation == "") animation = "sit";
    llStartAnimation(animation);
    llStopAnimation(old);
    return TRUE;
}

listenToChat()
{
    integer i;
    for (i = 0; i < llGetListLength(gListens); i += 1) llListenRemove(llList2Integer(gListens, i));
    gListens = [];
    if (gSitters == []) return;
    gListens = [llListen(0, "", NULL_KEY, "")];
    if (gPrivate) gListens += [llListen(gPrivate, "", NULL_KEY, "")];
}

addSitter(key sitter)
{
    gSitters += [(string)sitter, ""];
    listenToChat();
    llRegionSay(HUD_CHANNEL, "stand|");
}

// Only the one word goes to the board. From an attachment only a PAUSE counts.
overhear(integer channel, key id, string text)
{
    key avatar = llGetOwnerKey(id);
    if (avatar != id && !llList2Integer(llGetObjectDetails(id, [OBJECT_ATTACHED_POINT]), 0)) return;
    text = gist(channel, llGetSubString(llStringTrim(text, STRING_TRIM), 0, 119));
    if (text == "") return;
    string word = llDeleteSubString(text, 0, 0);
    if (llListFindList(gPauses, [word]) != -1) word = "pause";
    else if (avatar != id || llListFindList(gWords, [text]) == -1) return;
    llRegionSay(HUD_CHANNEL, llDumpList2String(["heard", avatar, word] + llList2ListStrided(gSitters, 0, -1, 2), "|"));
}

update()
{
    integer i;
    for (i = 0; i < llGetListLength(gSitters); i += 2)
    {
        string sitter = llList2String(gSitters, i);
        string due = "";
        integer at = llListFindList(gPoses, [sitter]);
        if (at != -1 && llListFindList(gPaused, [llList2String(gPoses, at + 1)]) == -1) due = llList2String(gPoses, at + 2);
        if (due != llList2String(gSitters, i + 1))
        {
            if (play((key)sitter, llList2String(gSitters, i + 1), due)) gSitters = llListReplaceList(gSitters, [due], i + 1, i + 1);
        }
    }
}

forget(string avatarOrBoard, integer column)
{
    integer at = llListFindList(gPoses, [avatarOrBoard]);
    while (at != -1)
    {
        gPoses = llDeleteSubList(gPoses, at - column, at - column + 2);
        at = llListFindList(gPoses, [avatarOrBoard]);
    }
}

hear(string board, string text)
{
    list fields = llParseStringKeepNulls(text, ["|"], []);
    string word = llList2String(fields, 0);
    if (word == "pause" || word == "resume")
    {
        integer at = llListFindList(gPaused, [board]);
        if (at != -1) gPaused = llDeleteSubList(gPaused, at, at);
        if (word == "pause") gPaused = llList2List([board] + gPaused, 0, 15);
        // Sitters may also have picked a pose from AVsitter's own menu.
        if (word == "pause" && at == -1 && inAvsitter()) rest("");
    }
    else if (word == "share")
    {
        gPrivate = (integer)llList2String(fields, 1);
        gPauses = ["pause"] + llParseString2List(llList2String(fields, 2), [","], []);
        gWords = llParseString2List(llList2String(fields, 3), [","], []);
        listenToChat();
    }
    else if (word == "clear") forget(board, 1);
    else if (word == "pose" || word == "end")
    {
        list avatars = llParseString2List(llList2String(fields, 1), [","], []);
        string animation = animationFor(llUnescapeURL(llList2String(fields, 3)), llUnescapeURL(llList2String(fields, 4)));
        integer i;
        for (i = 0; i < llGetListLength(avatars); i += 1)
        {
            forget(llList2String(avatars, i), 0);
            if (word == "pose") gPoses = llList2List([llList2String(avatars, i), board, animation] + gPoses, 0, 119);
        }
    }
    llSetTimerEvent(2.0);
    update();
}

default
{
    state_entry()
    {
        if (inAvsitter()) rest("");
        else llSitTarget(<0.0, 0.0, 1.0>, ZERO_ROTATION);
        llListen(FURNITURE_CHANNEL, "", NULL_KEY, "");
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    changed(integer change)
    {
        if (!(change & CHANGED_LINK) || inAvsitter()) return;
        key sitter = llAvatarOnSitTarget();
        key before = (key)llList2String(gSitters, 0);
        if (sitter == before) return;
        string playing = llList2String(gSitters, 1);
        if (playing != "" && llGetAgentSize(before) != ZERO_VECTOR && llGetPermissionsKey() == before) llStopAnimation(playing);
        gSitters = [];
        listenToChat();
        if (sitter == NULL_KEY) return;
        addSitter(sitter);
        llRequestPermissions(sitter, PERMISSION_TRIGGER_ANIMATION);
    }

    timer()
    {
        if (gUnrested) llOwnerSay("This furniture plays no poses for the game until its AVpos notecard has a pose named " + AVSITTER_REST + " for each sitter.");
        gUnrested = NULL_KEY;
        // A board that has been taken away can't say that its poses are over.
        integer i = llGetListLength(gPoses);
        while (i > 0)
        {
            i -= 3;
            if (llGetObjectDetails((key)llList2String(gPoses, i + 1), [OBJECT_POS]) == []) gPoses = llDeleteSubList(gPoses, i, i + 2);
        }
        if (gPoses == []) llSetTimerEvent(0.0);
        update();
    }

    run_time_permissions(integer granted)
    {
        update();
    }

    // A stand obeys only its own owner's boards, and not the owner's typing.
    listen(integer channel, string name, key id, string text)
    {
        if (channel != FURNITURE_CHANNEL) overhear(channel, id, text);
        else if (llGetOwnerKey(id) == llGetOwner() && id != llGetOwner()) hear((string)id, text);
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number == FURNITURE) hear((string)llGetLinkKey(sender), text);
        else if (number == AVSITTER_READY || number == AVSITTER_GOODBYE)
        {
            integer at = llListFindList(gSitters, [(string)id]);
            if (at != -1) gSitters = llDeleteSubList(gSitters, at, at + 1);
            listenToChat();
            // A seat keeps its pose for whoever sits there next, and in a swap.
            if (number == AVSITTER_GOODBYE) rest(text);
            else
            {
                rest((string)id);
                gUnrested = id;
                llSetTimerEvent(3.0);
            }
        }
        else if (number == AVSITTER_PLAYING && llList2String(llParseStringKeepNulls(text, ["|"], []), 1) == AVSITTER_REST)
        {
            // A sitter is posed only once AVsitter has shown that it can stop them.
            if (id == gUnrested) gUnrested = NULL_KEY;
            if (llListFindList(gSitters, [(string)id]) != -1 || llList2Key(llGetObjectDetails(id, [OBJECT_ROOT]), 0) == id) return;
            addSitter(id);
            update();
        }
    }
}
