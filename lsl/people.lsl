// snl-bridge people: notices who has gone or is out of earshot, and keeps the far ones informed.
// It also answers HUDs and pose stands, rezzes a HUD for someone to wear, and hears the venue's die.

integer KEPT = 7655000;
integer EVENT = 7655001;
integer OPERATIONS = 7655004;
integer STATE = 7655006;
integer ROLL_CALL = 7655007;
integer PRESENT = 7655008;
integer WAKE = 7655009;
integer SORRY = 7655020;
integer HUD_CHANNEL = -7655002;
integer DISPLAY_CHANNEL = -7655003;
integer FURNITURE_CHANNEL = -7655100;

integer MAX_HUDS = 40;
integer MAX_OFFERS = 12;
integer MAX_ROLLS = 6;    // in three seconds
integer HUD_SILENCE = 20; // seconds after which a HUD counts as gone
integer REZ_SECONDS = 8;
float GONE = 1000000.0;   // the distance of one who is not in the region

string gState;
list gWatched;
float gRange;
float gEarshot;
string gFar;      // the starts of keys
string gReported; // the hash of the last report
string gShared;   // what HUDs and stands need: words to listen for, a chime and pictures
list gHuds;       // the start of the wearer's key, the HUD, and when it last spoke
list gOffers;     // who has asked for a HUD; only the first has one, which spares the land's prims
string gItem;
integer gTicket;  // of that HUD, and 0 while there is none
integer gRezzedAt;
key gRezzed;

list gDice;       // "dice", the venue's die, seconds to look for one, and cues that mark a roll
integer gDiceListen;
integer gSeekUntil;
list gFound;
integer gRollWindow;
integer gRolls;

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

float distance(key avatar)
{
    if (llGetAgentSize(avatar) == ZERO_VECTOR) return GONE;
    return llVecDist(llList2Vector(llGetObjectDetails(avatar, [OBJECT_POS]), 0), llGetPos());
}

integer isWorn(key id)
{
    return llList2Integer(llGetObjectDetails(id, [OBJECT_ATTACHED_POINT]), 0);
}

integer hudOf(key avatar)
{
    return llListFindList(gHuds, [llGetSubString((string)avatar, 0, 7)]);
}

// One who wears a HUD is present anywhere in the region.
integer isPresent(key avatar, float metres)
{
    return metres <= gRange || (metres < GONE && hudOf(avatar) != -1);
}

// Repeats a public line to the players whom it can't reach, or who have the named phrase in another language.
tellFar(string name, string text)
{
    if (name != "") text = phrase(name, NULL_KEY, text);
    integer i;
    for (i = 0; i < llGetListLength(gWatched); i += 1)
    {
        key avatar = (key)llList2String(gWatched, i);
        float metres = distance(avatar);
        string own = text;
        if (name != "") own = phrase(name, avatar, text);
        if ((metres > gEarshot || own != text) && isPresent(avatar, metres)) llRegionSayTo(avatar, 0, own);
    }
}

// Forgets the HUDs that have gone, and lists the wearers of the rest.
string liveHuds()
{
    string wearers;
    integer i = llGetListLength(gHuds);
    while (i > 0)
    {
        i -= 3;
        integer silent = llGetUnixTime() - llList2Integer(gHuds, i + 2) > HUD_SILENCE;
        if (silent || llGetObjectDetails(llList2Key(gHuds, i + 1), [OBJECT_POS]) == []) gHuds = llDeleteSubList(gHuds, i, i + 2);
        else wearers += llList2String(gHuds, i) + ",";
    }
    return wearers;
}

checkPresence()
{
    string huds = liveHuds();
    string gone;
    string away;
    string far;
    string wasFar = gFar;
    gFar = "";
    integer i;
    for (i = 0; i < llGetListLength(gWatched); i += 1)
    {
        string avatar = llList2String(gWatched, i);
        float metres = distance((key)avatar);
        if (metres == GONE) gone += avatar + ",";
        else if (!isPresent((key)avatar, metres)) away += avatar + ",";
        // One who was far stays so for two metres, or a step to and fro would be news.
        else if (metres > gEarshot || (metres > gEarshot - 2.0 && llSubStringIndex(wasFar, llGetSubString(avatar, 0, 7)) != -1))
        {
            far += avatar + ",";
            gFar += llGetSubString(avatar, 0, 7);
        }
    }
    string report = llDumpList2String(["presence", gone, away, far, huds], "|");
    // While the bridge is out of reach, the queue is left to what players say.
    string hash = llSHA256String(report);
    if (hash == gReported || gState != "ok") return;
    gReported = hash;
    llMessageLinked(LINK_THIS, KEPT, report, NULL_KEY);
}

// Whether their key, their username or a word of their name has one of these starts.
integer isSought(key avatar, list starts)
{
    string names = llToLower(llDumpList2String(["", avatar, llGetUsername(avatar), llGetDisplayName(avatar), ""], " "));
    integer i;
    for (i = 0; i < llGetListLength(starts); i += 1)
    {
        if (llSubStringIndex(names, " " + llUnescapeURL(llList2String(starts, i))) != -1) return TRUE;
    }
    return FALSE;
}

scan(list fields)
{
    float range = (float)llList2String(fields, 1);
    list starts = llDeleteSubList(fields, 0, 1);
    list avatars = llGetAgentList(AGENT_LIST_REGION, []);
    string near = "near";
    integer i;
    for (i = 0; i < llGetListLength(avatars) && llStringLength(near) < 1000; i += 1)
    {
        key avatar = llList2Key(avatars, i);
        if (llListFindList(gWatched, [(string)avatar]) == -1 && distance(avatar) <= range)
        {
            string person = who(avatar);
            // A list of everyone is only for picking a name, so it goes without their languages.
            if (starts == []) near += "|" + llGetSubString(person, 0, llSubStringIndex(person, ",") - 1);
            else if (isSought(avatar, starts)) near += "|" + person;
        }
    }
    llMessageLinked(LINK_THIS, EVENT, near, NULL_KEY);
}

// A HUD can use a texture or a sound only by its key, which needs full permissions.
share(list fields)
{
    gShared = llDumpList2String(llList2List(fields, 0, 3), "|");
    integer i;
    for (i = 4; i < llGetListLength(fields); i += 1)
    {
        string name = llUnescapeURL(llList2String(fields, i));
        gShared += "|";
        if (llGetInventoryType(name) != INVENTORY_NONE) gShared += (string)llGetInventoryKey(name);
    }
    llRegionSay(DISPLAY_CHANNEL, gShared);
    llRegionSay(FURNITURE_CHANNEL, gShared);
}

unworn(string avatar, string why)
{
    llMessageLinked(LINK_THIS, KEPT, "unworn|" + avatar + "|" + llEscapeURL(why), NULL_KEY);
}

// Rezzes a HUD for the next who waits, once the last is worn or gone.
checkOffers()
{
    if (gRezzed)
    {
        if (llGetObjectDetails(gRezzed, [OBJECT_POS]) != [] && !isWorn(gRezzed)) return;
        gOffers = llDeleteSubList(gOffers, 0, 0);
    }
    else if (gTicket)
    {
        if (llGetUnixTime() - gRezzedAt < REZ_SECONDS) return;
        // Land that refuses rezzing says nothing.
        for (; gOffers != []; gOffers = llDeleteSubList(gOffers, 0, 0))
        {
            llMessageLinked(LINK_THIS, KEPT, "unrezzed|" + llList2String(gOffers, 0), NULL_KEY);
        }
    }
    gRezzed = NULL_KEY;
    gTicket = 0;
    if (llGetInventoryType(gItem) != INVENTORY_OBJECT) gOffers = [];
    if (gOffers == []) return;
    gTicket = 1 + (integer)llFrand(16000000.0);
    gRezzedAt = llGetUnixTime();
    llRezAtRoot(gItem, llGetPos() + <0.0, 0.0, 3.0>, ZERO_VECTOR, ZERO_ROTATION, gTicket);
}

offer(string avatar, string item)
{
    gItem = item;
    checkOffers();
    if (llListFindList(gOffers, [avatar]) != -1) return;
    if (llGetListLength(gOffers) < MAX_OFFERS) gOffers += [avatar];
    else unworn(avatar, "lapsed");
    llSetTimerEvent(2.0);
    checkOffers();
}

// "new" and "on" come from a HUD that has chosen this board, and "off" when it chooses another.
answerPing(key id, string how)
{
    key avatar = llGetOwnerKey(id);
    integer at = hudOf(avatar);
    integer known = at != -1;
    if (how != "")
    {
        if (known) gHuds = llDeleteSubList(gHuds, at, at + 2);
        else at = llGetListLength(gHuds);
        if (how == "off" || at >= 3 * MAX_HUDS) return;
        gHuds = llListInsertList(gHuds, [llGetSubString((string)avatar, 0, 7), id, llGetUnixTime()], at);
        if (!known && gWatched == []) llSetTimerEvent(2.0);
    }
    if (how == "new" && gShared != "") llRegionSayTo(id, DISPLAY_CHANNEL, gShared);
    llRegionSayTo(id, HUD_CHANNEL, llDumpList2String(["board", gState, llListFindList(gWatched, [(string)avatar]) != -1, known], "|"));
}

integer looksLikeRoll(string text)
{
    text = llToLower(text);
    string rest = (string)llParseString2List(text, ["0", "1", "2", "3", "4"], []);
    if ((string)llParseString2List(rest, ["5", "6", "7", "8", "9"], []) == text) return FALSE;
    integer i;
    for (i = 3; i < llGetListLength(gDice); i += 1)
    {
        if (llSubStringIndex(text, llUnescapeURL(llList2String(gDice, i))) != -1) return TRUE;
    }
    return FALSE;
}

// While the board looks for the venue's die, it reports who spoke and not what was said.
hearDie(key id, string name, string text)
{
    if (gState != "ok" || llGetAgentSize(id) != ZERO_VECTOR || isWorn(id)) return;
    string report = (string)id + "|" + llEscapeURL(name);
    if ((string)id == llList2String(gDice, 1))
    {
        if (!looksLikeRoll(text)) return;
        if (gRollWindow != llGetUnixTime() / 3) gRolls = 0;
        gRollWindow = llGetUnixTime() / 3;
        gRolls += 1;
        if (gRolls <= MAX_ROLLS) llMessageLinked(LINK_THIS, KEPT, "dice|" + report + "|" + llEscapeURL(text), NULL_KEY);
    }
    else if (llGetUnixTime() < gSeekUntil && llGetListLength(gFound) < 4 && llListFindList(gFound, [id]) == -1)
    {
        if (!looksLikeRoll(text)) return;
        gFound += [id];
        llMessageLinked(LINK_THIS, KEPT, "found|" + report, NULL_KEY);
    }
}

setDice(list fields)
{
    gDice = fields;
    gSeekUntil = llGetUnixTime() + (integer)llList2String(fields, 2);
    gFound = [];
    llListenRemove(gDiceListen);
    gDiceListen = 0;
    if (llGetListLength(fields) > 3) gDiceListen = llListen(0, "", NULL_KEY, "");
}

perform(string line)
{
    string name = llGetSubString(line, 0, llSubStringIndex(line + "|", "|") - 1);
    if (name == "say")
    {
        if (llGetSubString(line, 0, 5) == "say|0|") tellFar("", llUnescapeURL(llDeleteSubString(line, 0, 5)));
    }
    else if (name == "languages") llLinksetDataWrite("snl.languages", line);
    else if (name == "dice") setDice(llParseStringKeepNulls(line, ["|"], []));
    else if (name == "scan") scan(llParseString2List(line, ["|"], []));
    else if (name == "watch" || name == "share" || name == "offer" || name == "phrase")
    {
        list fields = llParseStringKeepNulls(line, ["|"], []);
        string first = llList2String(fields, 1);
        if (name == "share") share(fields);
        else if (name == "offer") offer(first, llUnescapeURL(llList2String(fields, 2)));
        else if (name == "phrase") llLinksetDataWrite("snl.phrase." + first + "." + llList2String(fields, 2), llUnescapeURL(llList2String(fields, 3)));
        else
        {
            gRange = (float)first;
            gWatched = llDeleteSubList(fields, 0, 1);
            gReported = "";
            llSetTimerEvent(2.0);
        }
    }
}

default
{
    state_entry()
    {
        gEarshot = (float)llGetEnv("chat_range");
        llListen(HUD_CHANNEL, "", NULL_KEY, "");
        llMessageLinked(LINK_THIS, WAKE, "", NULL_KEY);
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    listen(integer channel, string name, key id, string text)
    {
        list fields = llParseString2List(llGetSubString(text, 0, 39), ["|"], []);
        string word = llList2String(fields, 0);
        if (channel == 0) hearDie(id, name, llGetSubString(text, 0, 119));
        else if (word == "ping")
        {
            if (isWorn(id)) answerPing(id, llList2String(fields, 1));
        }
        else if (word == "unworn" && id == gRezzed) unworn(llList2String(gOffers, 0), llList2String(fields, 1));
        else if (llGetOwnerKey(id) != llGetOwner()) return;
        else if (word == "stand")
        {
            if (gShared != "") llRegionSayTo(id, FURNITURE_CHANNEL, gShared);
            if (gState != "ok" || (integer)llList2String(fields, 1) >= 3) return;
            vector place = llList2Vector(llGetObjectDetails(id, [OBJECT_POS]), 0);
            llMessageLinked(LINK_THIS, EVENT, llDumpList2String(["oldstand", llEscapeURL(name),
                llRound(place.x), llRound(place.y), llRound(place.z)], "|"), NULL_KEY);
        }
        else if (word == "rezzed" && gTicket && (integer)llList2String(fields, 1) == gTicket)
        {
            gRezzed = id;
            llRegionSayTo(id, HUD_CHANNEL, "wear|" + llList2String(gOffers, 0));
        }
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number == OPERATIONS)
        {
            list lines = llParseString2List(text, ["\n"], []);
            text = "";
            integer count = llGetListLength(lines);
            integer i;
            for (i = 0; i < count; i += 1) perform(llList2String(lines, i));
        }
        else if (number == STATE)
        {
            if ((string)id == "down" && gState == "ok") tellFar("down", text);
            gState = (string)id;
            if (gState == "unpaired" || gState == "standby") gWatched = [];
        }
        else if (number == SORRY)
        {
            // The link could not pass a report on. The text is its trouble, unless it is only busy.
            if (text == "") text = phrase("busy", id, "The board is busy. Please try that again.");
            else if (gState == "down") text = phrase("down", id, text);
            if (id) llRegionSayTo(id, 0, text);
            else gReported = "";
        }
        else if (number == ROLL_CALL) llMessageLinked(LINK_THIS, PRESENT, "people:" + (string)llGetFreeMemory(), (key)llGetScriptName());
    }

    timer()
    {
        checkOffers();
        checkPresence();
        if (gWatched == [] && gHuds == [] && gOffers == []) llSetTimerEvent(0.0);
    }
}
