// snl-bridge ears: hears commands, touches and HUDs, and notices who has gone.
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

string PUNCTUATION = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~“”‘’…«»—–¡¿！、。";

list gWords;      // "word+" is sent with the rest of its line; "word!" even when sent too fast
integer gPrivate;
string gIgnored;
list gWatched;
float gRange;
string gAbsent;
string gState;
list gPeers;      // the owner's other boards nearby: key, then the starts of their players' keys

integer gWindow;  // floods are measured over three seconds
list gHeard;
list gUrgent;

string who(key avatar)
{
    return (string)avatar + "|" + llEscapeURL(llGetSubString(llGetDisplayName(avatar), 0, 39))
        + "|" + llEscapeURL(llGetSubString(llGetUsername(avatar), 0, 62));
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
    if (llSubStringIndex(gIgnored, (string)avatar) != -1) return FALSE;
    string mark = llGetSubString((string)avatar, 0, 7) + llGetSubString((string)avatar, -4, -1);
    integer window = llGetUnixTime() / 3;
    if (window != gWindow)
    {
        gWindow = window;
        gHeard = [];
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
    if (before == 4) llRegionSayTo(avatar, 0, "That was too fast for the board. Please try it again.");
    return before < 4;
}

relay(integer kind, string name, key avatar, string rest, string urgent)
{
    integer plays = llListFindList(gWatched, [(string)avatar]) != -1;
    if (kind == PAUSE) urgent = "pause";
    else if (!plays) urgent = "";
    if (kind == EVENT && (plays || name == "hud")) kind = KEPT;
    if (admit(avatar, plays, urgent)) llMessageLinked(LINK_THIS, kind, name + "|" + who(avatar) + "|" + rest, avatar);
}

// PAUSE or RESUME if that is the first word of this lower-case text, punctuation aside.
integer urgency(string text)
{
    integer kind = PAUSE;
    integer at = llSubStringIndex(text, "pause");
    integer other = llSubStringIndex(text, "resume");
    integer length = 5;
    if (at == -1 || (other != -1 && other < at))
    {
        kind = RESUME;
        at = other;
        length = 6;
    }
    if (at == -1) return EVENT;
    if (llSubStringIndex(PUNCTUATION, llGetSubString(text + " ", at + length, at + length)) == -1) return EVENT;
    while (at > 0)
    {
        at -= 1;
        if (llSubStringIndex(PUNCTUATION, llGetSubString(text, at, at)) == -1) return EVENT;
    }
    return kind;
}

// Where several boards hear one command, it belongs to the speaker's own, or else the nearest.
integer isMine(key avatar)
{
    if (gPeers == []) return TRUE;
    integer plays = llListFindList(gWatched, [(string)avatar]) != -1;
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

hear(integer channel, key id, string text)
{
    text = llStringTrim(llGetSubString(llStringTrim(text, STRING_TRIM_HEAD), 0, 99), STRING_TRIM_TAIL);
    if (llGetSubString(text, 0, 0) == "/") text = llDeleteSubString(text, 0, 0);
    else if (channel == 0) return;
    string lower = llToLower(text);
    string word = llList2String(llParseStringKeepNulls(lower, [" "], []), 0);
    integer kind;
    if (llSubStringIndex(lower, "me") == 0 && llSubStringIndex(PUNCTUATION, llGetSubString(lower + " ", 2, 2)) != -1)
    {
        kind = urgency(llDeleteSubString(lower, 0, 1));
    }
    else kind = urgency(word);
    if (!isAvatar(id))
    {
        // An attachment may be speaking its wearer's emote for them.
        id = wearer(id);
        if (kind != PAUSE || id == NULL_KEY) return;
    }
    string urgent = "";
    if (kind == PAUSE) text = "pause";
    else if (kind == RESUME) text = "resume";
    else
    {
        if (llListFindList(gWords, [word + "!"]) != -1) urgent = word;
        if (urgent != "" || llListFindList(gWords, [word]) != -1) text = word;
        else if (llListFindList(gWords, [word + "+"]) == -1) return;
        if (!isMine(id)) return;
    }
    relay(kind, "say", id, (string)channel + "|" + llEscapeURL(text), urgent);
}

beacon(string word)
{
    string players;
    integer i;
    for (i = 0; i < llGetListLength(gWatched); i += 1) players += llGetSubString(llList2String(gWatched, i), 0, 7) + ",";
    if (gState == "unpaired" || gState == "standby") word = "off";
    llShout(HUD_CHANNEL, word + "|" + players);
}

hearObject(key id, string text)
{
    integer bar = llSubStringIndex(text, "|");
    if (bar < 1) return;
    string word = llGetSubString(text, 0, bar - 1);
    text = llGetSubString(llDeleteSubString(text, 0, bar), 0, 359);
    key avatar = wearer(id);
    if (avatar)
    {
        if (word == "ping") llRegionSayTo(id, HUD_CHANNEL, "board|" + gState);
        else if (word == "do")
        {
            integer kind = EVENT;
            if (text == "pause") kind = PAUSE;
            else if (text == "resume") kind = RESUME;
            relay(kind, "hud", avatar, llEscapeURL(llGetSubString(text, 0, 99)), "");
        }
    }
    else if (llGetOwnerKey(id) == llGetOwner() && !isAvatar(id))
    {
        integer known = llListFindList(gPeers, [(string)id]);
        if (known != -1) gPeers = llDeleteSubList(gPeers, known, known + 1);
        if ((word == "new" || word == "players") && llVecDist(place(id), llGetPos()) <= 40.0)
        {
            gPeers = llList2List([(string)id, text] + gPeers, 0, 19);
            if (word == "new") beacon("players");
        }
    }
}

checkPresence()
{
    string absent;
    integer i;
    for (i = 0; i < llGetListLength(gWatched); i += 1)
    {
        key avatar = (key)llList2String(gWatched, i);
        if (!isAvatar(avatar) || llVecDist(place(avatar), llGetPos()) > gRange) absent += "|" + (string)avatar;
    }
    if (absent != gAbsent) llMessageLinked(LINK_THIS, KEPT, "absent" + absent, NULL_KEY);
    gAbsent = absent;
}

scan(float range)
{
    list avatars = llGetAgentList(AGENT_LIST_REGION, []);
    string near = "near";
    integer i;
    for (i = 0; i < llGetListLength(avatars) && llStringLength(near) < 1000; i += 1)
    {
        key avatar = llList2Key(avatars, i);
        if (llListFindList(gWatched, [(string)avatar]) == -1 && llVecDist(place(avatar), llGetPos()) <= range) near += "|" + who(avatar);
    }
    llMessageLinked(LINK_THIS, EVENT, near, NULL_KEY);
}

setWords(string line)
{
    gWords = llParseString2List(line, ["|"], []);
    llListenRemove(gPrivate);
    integer channel = (integer)llList2String(gWords, 1);
    gPrivate = 0;
    if (channel != 0) gPrivate = llListen(channel, "", NULL_KEY, "");
    gWords = llDeleteSubList(gWords, 0, 1);
}

perform(string line)
{
    string name = llGetSubString(line, 0, llSubStringIndex(line + "|", "|") - 1);
    if (name == "words")
    {
        setWords(line);
        llLinksetDataWrite("snl.words", line);
    }
    else if (name == "ignore") gIgnored = line;
    else if (name == "scan") scan((float)llDeleteSubString(line, 0, 4));
    else if (name == "watch")
    {
        gWatched = llParseString2List(line, ["|"], []);
        gRange = (float)llList2String(gWatched, 1);
        gWatched = llDeleteSubList(gWatched, 0, 1);
        gAbsent = "?";
        llSetTimerEvent(3.0);
        beacon("new");
    }
}

default
{
    state_entry()
    {
        llListen(0, "", NULL_KEY, "");
        llListen(HUD_CHANNEL, "", NULL_KEY, "");
        setWords(llLinksetDataRead("snl.words"));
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
            if (gState == "unpaired" || gState == "standby")
            {
                gWatched = [];
                beacon("off");
            }
        }
        else if (number == ROLL_CALL) llMessageLinked(LINK_THIS, PRESENT, "ears:" + (string)llGetFreeMemory(), (key)llGetScriptName());
    }

    timer()
    {
        if (gWatched == []) llSetTimerEvent(0.0);
        else checkPresence();
    }
}
