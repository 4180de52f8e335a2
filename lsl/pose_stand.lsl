// snl-bridge pose stand: one seat. It animates its sitter only while they are in a pose that
// they agreed to, the game is not paused, and they have given permission.
// It plays the animation named after the pose, or else the pose's built-in one, or tells the sitter of the lack.
// In AVsitter furniture it animates nobody itself, and asks AVsitter for the pose by name.
// While someone sits on it, it passes a PAUSE on to the board, which may be too far off to hear.

integer RELEASE = 3;

integer FURNITURE = 7655100;
integer FURNITURE_CHANNEL = -7655100;
integer HUD_CHANNEL = -7655002;

integer AVSITTER_PLAY = 90000;
integer AVSITTER_PLAYING = 90045;
integer AVSITTER_READY = 90070;
integer AVSITTER_GOODBYE = 90065;
string AVSITTER_REST = "Rest";

// A pose is kept as "=NAME|ANIMATION|AGAIN", as in the message `play`. "" is no pose.
list gLatest;     // avatar, the board that had their latest word, its time, their pose, what to say if it is lacking
list gPaused;     // boards
list gSitters;    // avatar, their pose
string gPlaying;  // the animation, outside AVsitter
float gAgain;     // seconds after which it must start again, if it is a built-in one
list gUnplayed;   // sitters whose pose AVsitter has not yet started
key gUnrested;    // a new sitter whom AVsitter has not yet put at rest

integer gPrivate; // the board's private channel
list gPauses = ["pause"];
list gWords;      // other lines to pass on, and the stops, as gist() has them
list gListens;

// What a line amounts to, whatever its case, width, spaces, brackets and smileys: "pause", or else
// its first word after a sign: "/" a command, "!" one of the stops, ":" an emote, "=" talk.
// A stop "*word" opens or ends a line, and "~word" is all of it. What an avatar wears may put a
// name in front. The ears, the HUD and the pose stand each have this function.
string gist(integer channel, string text, integer worn, list stops)
{
    if (llStringLength(text) > 90) text = llGetSubString(text, 0, 59) + "x" + llGetSubString(text, -29, -1);
    string form = "=";
    if (channel) form = "/";
    string first;
    string last;
    string only;          // the one word since the start, or since a speaker's name
    string word;
    integer opens = TRUE; // the next word is the first, or follows a colon or a quotation mark
    integer stopped;
    integer before;
    integer length = llStringLength(text);
    integer i;
    for (i = 0; i <= length; i += 1)
    {
        integer code = llOrd(text, i);
        if (code > 0xFF00 && code < 0xFF5F) code -= 0xFEE0;
        // 1 for a digit or a letter of an alphabet, 2 for Chinese, Japanese and Korean writing
        integer kind = (code > 47 && code < 58) || ((code | 32) > 96 && (code | 32) < 123) || (code > 0xBF && code < 0x2000);
        if ((code > 0x3040 && code < 0xD7A4) || (code > 0xFF65 && code < 0xFFA0)) kind = 2;
        if (kind != before && before)
        {
            last = word;
            word = llToLower(word);
            if (form == "/" && word == "me") form = ":";
            else
            {
                if (opens && (worn || first == ""))
                {
                    if (~llListFindList(gPauses, [word])) return "pause";
                    if (~llListFindList(stops, ["*" + word])) stopped = TRUE;
                }
                if (opens) only = word;
                else if (word != only) only = "";
                opens = worn && form == ":" && first == "";
                if (first == "") first = word;
                if (form == "/" && !worn) return form + first;
            }
            word = "";
        }
        if (kind) word += llChar(code);
        else if (code == 47 && last == "" && (i == 0 || llOrd(text, i + 1) > 64)) form = "/";
        else if (code && ~llSubStringIndex(":\"“„«「『", llChar(code))) opens = TRUE;
        before = kind;
    }
    word = llToLower(last);
    if ((word == only || last == llToUpper(last)) && ~llListFindList(gPauses, [word])) return "pause";
    if (stopped || ~llListFindList(stops, ["*" + word]) || ~llListFindList(stops, ["~" + only])) form = "!";
    return form + first;
}

integer inAvsitter()
{
    return llGetInventoryType("[AV]sitA") == INVENTORY_SCRIPT;
}

string animationFor(string name)
{
    if (name == "" || llGetInventoryType(name) == INVENTORY_ANIMATION) return name;
    integer i;
    for (i = 0; i < llGetInventoryNumber(INVENTORY_ANIMATION); i += 1)
    {
        string held = llGetInventoryName(INVENTORY_ANIMATION, i);
        if (llToLower(held) == llToLower(name)) return held;
    }
    return "";
}

tellOfLack(string sitter)
{
    integer at = llListFindList(gLatest, [sitter]);
    if (at != -1) llRegionSayTo((key)sitter, 0, llList2String(gLatest, at + 4));
}

strike(string sitter)
{
    integer at = llListFindList(gUnplayed, [sitter]);
    if (at != -1) gUnplayed = llDeleteSubList(gUnplayed, at, at);
}

// For a sitter's key, a seat's number, or "" for every seat.
rest(string whom)
{
    llMessageLinked(LINK_SET, AVSITTER_PLAY, AVSITTER_REST, (key)whom);
}

// FALSE if it may not, yet.
integer play(string sitter, string old, string pose)
{
    list fields = llParseStringKeepNulls(llDeleteSubString(pose, 0, 0), ["|"], []);
    string name = llUnescapeURL(llList2String(fields, 0));
    if (inAvsitter())
    {
        // AVsitter would ignore a pose that it lacks, and go on with the old one.
        if (old != "") rest(sitter);
        strike(sitter);
        if (pose == "") return TRUE;
        // AVsitter keeps no more of a name.
        if (name != "") llMessageLinked(LINK_SET, AVSITTER_PLAY, llGetSubString(name, 0, 22), (key)sitter);
        gUnplayed += [sitter];
        llSetTimerEvent(2.0);
        return TRUE;
    }
    if ((string)llGetPermissionsKey() != sitter || !(llGetPermissions() & PERMISSION_TRIGGER_ANIMATION)) return FALSE;
    string animation = animationFor(name);
    float again;
    // Something in the contents would be played in place of a built-in animation of its name.
    if (animation == "" && llGetInventoryType(llList2String(fields, 1)) != INVENTORY_ANIMATION) again = (float)llList2String(fields, 2);
    if (again > 0.0) animation = llList2String(fields, 1);
    if (pose != "" && animation == "") tellOfLack(sitter);
    if (animation == gPlaying) return TRUE;
    old = gPlaying;
    gPlaying = animation;
    // With no animation at all, a sitter would be frozen in the last one's final frame.
    if (old == "") old = "sit";
    if (animation == "") animation = "sit";
    if (again > 0.0) llStartAnimation("stand");
    else if (gAgain > 0.0) llStopAnimation("stand");
    llStartAnimation(animation);
    llStopAnimation(old);
    gAgain = again;
    if (again > 0.0) llSetTimerEvent(again);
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
    llRegionSay(HUD_CHANNEL, "stand|" + (string)RELEASE);
}

// Only the one word goes to the board. From an attachment only a PAUSE or a stop counts.
overhear(integer channel, key id, string text)
{
    key avatar = llGetOwnerKey(id);
    if (avatar != id && !llList2Integer(llGetObjectDetails(id, [OBJECT_ATTACHED_POINT]), 0)) return;
    string word = gist(channel, llStringTrim(text, STRING_TRIM), avatar != id, gWords);
    if (llOrd(word, 0) == 33) word = "!";
    if (word == "pause" || word == "!") halt((string)avatar);
    else if (avatar == id && llListFindList(gWords, [word]) != -1) word = llDeleteSubString(word, 0, 0);
    else return;
    llRegionSay(HUD_CHANNEL, llDumpList2String(["heard", avatar, word] + llList2ListStrided(gSitters, 0, -1, 2), "|"));
}

update()
{
    integer i;
    for (i = 0; i < llGetListLength(gSitters); i += 2)
    {
        string sitter = llList2String(gSitters, i);
        string due = "";
        integer at = llListFindList(gLatest, [sitter]);
        if (at != -1 && llListFindList(gPaused, [llList2String(gLatest, at + 1)]) == -1) due = llList2String(gLatest, at + 3);
        if (due != llList2String(gSitters, i + 1))
        {
            if (play(sitter, llList2String(gSitters, i + 1), due)) gSitters = llListReplaceList(gSitters, [due], i + 1, i + 1);
        }
    }
}

// Where two boards speak of one avatar, the one that had their later word is obeyed.
note(string avatar, string board, integer since, string pose, string lacking)
{
    integer at = llListFindList(gLatest, [avatar]);
    if (at != -1)
    {
        if (since < llList2Integer(gLatest, at + 2))
        {
            if (board != llList2String(gLatest, at + 1)) return;
            since = llList2Integer(gLatest, at + 2);
        }
        gLatest = llDeleteSubList(gLatest, at, at + 4);
    }
    gLatest = llList2List([avatar, board, since, pose, lacking] + gLatest, 0, 149);
}

// Their own PAUSE or stop outdates their yes here and now, as a board's resume may already be on its way.
halt(string avatar)
{
    integer at = llListFindList(gLatest, [avatar]);
    if (at == -1 || llList2String(gLatest, at + 3) == "") return;
    note(avatar, "", llList2Integer(gLatest, at + 2) + 1, "", "");
    update();
}

// Ends the poses of this board, and of any that has been taken away and so can't say that they are over.
// FALSE if none is left.
integer forget(string board)
{
    integer left;
    integer i;
    for (i = 0; i < llGetListLength(gLatest); i += 5)
    {
        string from = llList2String(gLatest, i + 1);
        if (llList2String(gLatest, i + 3) != "")
        {
            if (from != board && llGetObjectDetails((key)from, [OBJECT_POS]) != []) left = TRUE;
            else gLatest = llListReplaceList(gLatest, ["", ""], i + 3, i + 4);
        }
    }
    return left;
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
    else if (word == "clear") forget(board);
    else if (word == "end") note(llList2String(fields, 1), board, (integer)llList2String(fields, 3), "", "");
    else if (word == "play")
    {
        note(llList2String(fields, 1), board, (integer)llList2String(fields, 5),
            "=" + llDumpList2String([llList2String(fields, 3), llList2String(fields, 7), llList2String(fields, 8)], "|"),
            llUnescapeURL(llList2String(fields, 6)));
    }
    if (gAgain == 0.0) llSetTimerEvent(2.0);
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
        if (gPlaying != "" && llGetAgentSize(before) != ZERO_VECTOR && llGetPermissionsKey() == before) llStopAnimation(gPlaying);
        gPlaying = "";
        gAgain = 0.0;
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
        integer i;
        for (i = 0; i < llGetListLength(gUnplayed); i += 1) tellOfLack(llList2String(gUnplayed, i));
        gUnplayed = [];
        if (!forget("")) llSetTimerEvent(0.0);
        update();
        if (gAgain == 0.0 || llAvatarOnSitTarget() != llGetPermissionsKey()) return;
        llStopAnimation(gPlaying);
        llStartAnimation(gPlaying);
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
            strike((string)id);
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
        else if (number == AVSITTER_PLAYING)
        {
            if (llList2String(llParseStringKeepNulls(text, ["|"], []), 1) != AVSITTER_REST)
            {
                strike((string)id);
                return;
            }
            // A sitter is posed only once AVsitter has shown that it can stop them.
            if (id == gUnrested) gUnrested = NULL_KEY;
            if (llListFindList(gSitters, [(string)id]) != -1 || llList2Key(llGetObjectDetails(id, [OBJECT_ROOT]), 0) == id) return;
            addSitter(id);
            update();
        }
    }
}
