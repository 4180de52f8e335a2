// snl-bridge ears: hears commands, touches, HUDs and pose stands.
// All chat that is not a game command ends here and never leaves the region.

integer KEPT = 7655000;
integer EVENT = 7655001;
integer PAUSE = 7655002;
integer RESUME = 7655003;
integer OPERATIONS = 7655004;
integer STATE = 7655006;
integer ROLL_CALL = 7655007;
integer PRESENT = 7655008;
integer WAKE = 7655009;
integer HUD_CHANNEL = -7655002;

string gWords;    // between bars; "word+" is sent with the rest of its line; "word!" even when sent too fast
list gPauses = ["pause"];
list gResumes = ["resume"];
integer gPrivate;
string gPlayers;  // the starts of their keys
string gState;
list gPeers;      // the owner's other boards nearby: key, then the starts of their players' keys
list gBare;       // "bare", an avatar, their question's tag, and words that need no slash
string gPosing;   // the starts of their keys
list gStops;      // the words that end their poses, as gist() takes them

string gRelayed;  // a HUD and a stand may both pass on one line
integer gWindow;  // floods are measured over three seconds
list gHeard;
list gUrgent;
integer gHellos;  // HUDs that have asked for their picture

string who(key avatar)
{
    return (string)avatar + "|" + llEscapeURL(llGetSubString(llGetDisplayName(avatar), 0, 39))
        + "|" + llEscapeURL(llGetSubString(llGetUsername(avatar), 0, 62))
        + "," + llEscapeURL(llGetSubString(llGetAgentLanguage(avatar), 0, 7));
}

// A line that the bridge sent beforehand: in the avatar's language, or else in the venue's.
string phrase(string name, key avatar, string english)
{
    list chosen = llParseString2List(llLinksetDataRead("snl.languages"), ["|"], []);
    integer at = llListFindList(chosen, [llGetSubString((string)avatar, 0, 7)]);
    string language = llGetSubString(llGetAgentLanguage(avatar), 0, 1);
    if (at != -1) language = llList2String(chosen, at + 1);
    string text = llLinksetDataRead("snl.phrase." + name + "." + language);
    if (text == "") text = llLinksetDataRead("snl.phrase." + name + ".");
    if (text == "") return english;
    return text;
}

integer isPlayer(key avatar)
{
    return llSubStringIndex(gPlayers, llGetSubString((string)avatar, 0, 7)) != -1;
}

vector place(key id)
{
    return llList2Vector(llGetObjectDetails(id, [OBJECT_POS]), 0);
}

integer isAvatar(key id)
{
    return llGetAgentSize(id) != ZERO_VECTOR;
}

// Who wears this object; NULL_KEY for one that stands in the region or has gone.
key wearer(key id)
{
    if (llList2Integer(llGetObjectDetails(id, [OBJECT_ATTACHED_POINT]), 0) == 0) return NULL_KEY;
    key owner = llGetOwnerKey(id);
    if (isAvatar(owner)) return owner;
    return NULL_KEY;
}

// Each may send four things in three seconds, and bystanders can't crowd out the players.
// An urgent word, such as a pause, is outside that count and is only not repeated.
integer admit(key avatar, integer plays, string urgent)
{
    if (gState == "unpaired" || (gState == "standby" && urgent != "pause")) return FALSE;
    if (llSubStringIndex(llLinksetDataRead("snl.ignore"), (string)avatar) != -1) return FALSE;
    string mark = llGetSubString((string)avatar, 0, 7) + llGetSubString((string)avatar, -4, -1);
    integer window = llGetUnixTime() / 3;
    if (window != gWindow)
    {
        gWindow = window;
        gHeard = [];
        gHellos = 0;
        gUrgent = [];
    }
    if (urgent != "")
    {
        if (llListFindList(gUrgent, [mark + urgent]) != -1) return FALSE;
        gUrgent += [mark + urgent];
        return TRUE;
    }
    integer before = llGetListLength(llParseStringKeepNulls("-" + (string)gHeard, [mark], [])) - 1;
    if (before > 4 || llGetListLength(gHeard) >= 24 + 16 * plays) return FALSE;
    gHeard += [mark];
    if (before == 4) llRegionSayTo(avatar, 0, phrase("too_fast", avatar, "That was too fast for the board. Please try it again."));
    return before < 4;
}

relay(integer kind, string name, key avatar, string rest, string urgent)
{
    integer plays = isPlayer(avatar);
    if (kind == PAUSE) urgent = "pause";
    else if (!plays) urgent = "";
    if (kind == EVENT && (plays || name == "hud")) kind = KEPT;
    if (admit(avatar, plays, urgent)) llMessageLinked(LINK_THIS, kind, name + "|" + who(avatar) + "|" + rest, avatar);
}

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

// Whether the text is no more than the word. A question mark or a smiley may change its sense.
integer isOnly(string text, string word)
{
    list marks = [" ", ".", "!", "。", "！", "((", "))"];
    return llStringLength((string)llParseString2List(text, marks, [])) == llStringLength(word);
}

// The mark that a command word was given, or "?" if it is none of ours.
string markOf(string word)
{
    if (word == "" || llSubStringIndex(word, "|") != -1) return "?";
    word = "|" + word;
    if (llSubStringIndex(gWords, word + "|") != -1) return "";
    if (llSubStringIndex(gWords, word + "+|") != -1) return "+";
    if (llSubStringIndex(gWords, word + "!|") != -1) return "!";
    return "?";
}

// Where several boards hear one command, it belongs to the speaker's own, or else the nearest.
integer isMine(key avatar)
{
    if (gPeers == []) return TRUE;
    integer plays = isPlayer(avatar);
    vector at = place(avatar);
    float distance = llVecDist(at, llGetPos());
    integer i;
    for (i = 0; i < llGetListLength(gPeers); i += 2)
    {
        float theirs = llVecDist(at, place((key)llList2String(gPeers, i)));
        integer playsThere = llSubStringIndex(llList2String(gPeers, i + 1), llGetSubString((string)avatar, 0, 7)) != -1;
        if (theirs <= 20.0 && (playsThere > plays || (playsThere == plays && theirs < distance))) return FALSE;
    }
    return TRUE;
}

hearCommand(integer channel, key avatar, list parts, string word)
{
    string typed = llList2String(parts, 0);
    if (markOf(llToLower(typed)) != "?") word = llToLower(typed);
    else if (!isOnly(typed, word)) return;
    string mark = markOf(word);
    string urgent = "";
    if (mark == "!") urgent = word;
    else if (mark == "+") word = llDumpList2String([word] + llDeleteSubList(parts, 0, 0), " ");
    else if (mark == "?")
    {
        // Of a near miss only the listed stem is sent.
        word = llGetSubString(word, 0, 2) + "*";
        if (markOf(word) == "?") return;
    }
    // One who has joined two tables must be able to stop or leave, whichever is nearer.
    if (isMine(avatar) || (urgent != "" && isPlayer(avatar))) relay(EVENT, "say", avatar, (string)channel + "|" + llEscapeURL(word), urgent);
}

// Whatever the line was, only "stop" is sent.
stopPose(key avatar)
{
    if (llSubStringIndex(gPosing, llGetSubString((string)avatar, 0, 7)) != -1) relay(EVENT, "bare", avatar, "0|stop", "stop");
}

hear(integer channel, key id, string text)
{
    text = llStringTrim(text, STRING_TRIM);
    key avatar = id;
    // A renamer may be speaking for its wearer, so its PAUSE or stop counts.
    if (!isAvatar(id)) avatar = wearer(id);
    if (avatar == NULL_KEY) return;
    string word = gist(channel, text, avatar != id, gStops);
    if (word == "pause")
    {
        relay(PAUSE, "say", avatar, (string)channel + "|pause", "");
        return;
    }
    text = llGetSubString(text, 0, 119);
    string form = llGetSubString(word, 0, 0);
    word = llDeleteSubString(word, 0, 0);
    if (form == "!")
    {
        stopPose(avatar);
        form = "=";
    }
    if (avatar != id || word == "") return;
    if (form != "=" && llListFindList(gResumes, [word]) != -1) relay(RESUME, "say", avatar, (string)channel + "|resume", "");
    else if (form == "/" || (form == "=" && (string)avatar == llList2String(gBare, 1)))
    {
        list spaces = [" ", llChar(9), llChar(0xA0), llChar(0x3000)];
        if (form == "/") text = llGetSubString(llList2String(llParseString2List(text, ["\n"], []), 0), 0, 99);
        text = llDumpList2String(llParseString2List(text, spaces, []), " ");
        if (form == "/")
        {
            if (llOrd(text, 0) == 47 || llOrd(text, 0) == 0xFF0F) text = llDeleteSubString(text, 0, 0);
            hearCommand(channel, avatar, llParseString2List(text, [" "], []), word);
        }
        // A word that comes within a second of the question was typed to someone else.
        else if (llGetTime() >= 1.0 && isOnly(text, word) && llListFindList(llDeleteSubList(gBare, 0, 2), [word]) != -1)
        {
            relay(EVENT, "bare", avatar, llList2String(gBare, 2) + "|" + llEscapeURL(word), "");
        }
    }
}

beacon(string word)
{
    if (gState == "unpaired" || gState == "standby") word = "off";
    llShout(HUD_CHANNEL, word + "|" + gPlayers);
}

// A word that a HUD or a pose stand overheard. Within earshot the board has heard it too.
hearRelayed(key avatar, string word)
{
    string line = (string)avatar + word + (string)(llGetUnixTime() / 2);
    string mark = markOf(word);
    if (word == "pause") relay(PAUSE, "relayed", avatar, word, "");
    else if (word == "!") stopPose(avatar);
    else if (mark != "?" && line != gRelayed && llVecDist(place(avatar), llGetPos()) > (float)llGetEnv("chat_range"))
    {
        gRelayed = line;
        string urgent = "";
        if (mark == "!") urgent = word;
        integer kind = EVENT;
        if (word == "resume") kind = RESUME;
        relay(kind, "relayed", avatar, llEscapeURL(word), urgent);
    }
}

// A stand passes on what a player says, and a PAUSE from anyone if a player is on it.
hearStand(list fields)
{
    key avatar = (key)llList2String(fields, 0);
    string word = llList2String(fields, 1);
    if (!isAvatar(avatar)) return;
    integer concerns = isPlayer(avatar);
    integer i;
    for (i = 2; word == "pause" && i < llGetListLength(fields); i += 1) concerns += isPlayer((key)llList2String(fields, i));
    if (concerns) hearRelayed(avatar, word);
}

hearObject(key id, string text)
{
    integer bar = llSubStringIndex(text, "|");
    if (bar < 1) return;
    string word = llGetSubString(text, 0, bar - 1);
    if (word == "ping") return;
    text = llGetSubString(llDeleteSubString(text, 0, bar), 0, 359);
    key avatar = wearer(id);
    if (avatar)
    {
        if (word == "heard") hearRelayed(avatar, text);
        else if (word == "do")
        {
            integer kind = EVENT;
            string urgent = "";
            if (text == "pause") kind = PAUSE;
            else if (text == "resume") kind = RESUME;
            else if (markOf(text) == "!") urgent = text;
            else if (text == "hud 2")
            {
                // A HUD asks until it is answered, so a crowd of them can wait their turn.
                if (gHellos >= 6 && gWindow == llGetUnixTime() / 3) return;
                gHellos += 1;
            }
            relay(kind, "hud", avatar, llEscapeURL(llGetSubString(text, 0, 99)), urgent);
        }
    }
    else if (llGetOwnerKey(id) == llGetOwner() && !isAvatar(id))
    {
        if (word == "heard") hearStand(llParseString2List(text, ["|"], []));
        if (word != "new" && word != "players" && word != "off") return;
        integer known = llListFindList(gPeers, [(string)id]);
        if (known != -1) gPeers = llDeleteSubList(gPeers, known, known + 1);
        if (word != "off" && llVecDist(place(id), llGetPos()) <= 40.0)
        {
            gPeers = llList2List([(string)id, text] + gPeers, 0, 19);
            if (word == "new") beacon("players");
        }
    }
}

// The words are kept in linkset data, so that a board that is reset hears them at once.
readWords()
{
    gWords = llDeleteSubString(llLinksetDataRead("snl.words"), 0, llStringLength("words")) + "|";
    llListenRemove(gPrivate);
    integer channel = (integer)gWords;
    gPrivate = 0;
    if (channel != 0) gPrivate = llListen(channel, "", NULL_KEY, "");
    list lists = llParseStringKeepNulls(llLinksetDataRead("snl.pauses"), ["|"], []);
    gPauses = ["pause"] + llParseString2List(llList2String(lists, 1), [","], []);
    gResumes = ["resume"] + llParseString2List(llList2String(lists, 2), [","], []);
}

perform(string line)
{
    string name = llGetSubString(line, 0, llSubStringIndex(line + "|", "|") - 1);
    if (name == "words" || name == "pauses" || name == "ignore")
    {
        llLinksetDataWrite("snl." + name, line);
        readWords();
    }
    else if (name == "bare")
    {
        gBare = llParseStringKeepNulls(line, ["|"], []);
        llResetTime();
    }
    else if (name == "stops")
    {
        gStops = llParseString2List(line, ["|"], []);
        gPosing = llList2String(gStops, 1);
    }
    else if (name == "watch")
    {
        gPlayers = "";
        integer at;
        // The keys end the line, and each takes 37 characters with its bar.
        for (at = llStringLength(line) - 36; at > 0; at -= 37) gPlayers += llGetSubString(line, at, at + 7) + ",";
        beacon("new");
    }
}

default
{
    state_entry()
    {
        llListen(0, "", NULL_KEY, "");
        llListen(HUD_CHANNEL, "", NULL_KEY, "");
        readWords();
        llMessageLinked(LINK_THIS, WAKE, "", NULL_KEY);
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    listen(integer channel, string name, key id, string text)
    {
        if (channel == HUD_CHANNEL) hearObject(id, text);
        else hear(channel, id, text);
    }

    touch_start(integer count)
    {
        integer i;
        for (i = 0; i < count; i += 1)
        {
            relay(EVENT, "touch", llDetectedKey(i), llDumpList2String([llDetectedLinkNumber(i),
                llDetectedTouchFace(i), llDetectedTouchST(i)], "|"), "");
        }
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number == OPERATIONS)
        {
            list lines = llParseString2List(text, ["\n"], []);
            text = "";
            gUrgent = [];
            integer count = llGetListLength(lines);
            integer i;
            for (i = 0; i < count; i += 1) perform(llList2String(lines, i));
        }
        else if (number == RESUME) gUrgent = [];
        else if (number == STATE)
        {
            gState = (string)id;
            if (gState != "ok") gBare = [];
            if (gState == "unpaired" || gState == "standby")
            {
                gPlayers = "";
                beacon("off");
            }
        }
        else if (number == ROLL_CALL) llMessageLinked(LINK_THIS, PRESENT, "ears:" + (string)llGetFreeMemory(), (key)llGetScriptName());
    }
}
