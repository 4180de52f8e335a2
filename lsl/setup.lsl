// snl-bridge setup: pairs the board with a bridge, and tells the bridge what the board is made of.
// The owner touches the board and pastes a pairing link, or a link that makes it a board to give away.
// No address is kept in the code.

integer PROTOCOL = 1;
integer RELEASE = 3;

integer KEPT = 7655000;
integer STATE = 7655006;
integer ROLL_CALL = 7655007;
integer PRESENT = 7655008;
integer WAKE = 7655009;
integer CLAIM = 7655010;

string PASS = "snl-bridge";

string gState;
string gTrouble;
string gRating = "UNKNOWN";
key gRatingQuery;
integer gPrims;
list gScripts;    // name, then "kind:free memory"
integer gPhase;   // 1: a roll call is due; 2: the answers are coming in

integer gListen;
string gAddress;
key gRequest;
string gPath;
string gCode;
string gNonce;    // lets this board, and nobody else, ask again for a giveaway's venue

wake()
{
    gPhase = 1;
    llSetTimerEvent(0.5);
}

// address, table, secret, and the owner who paired it
list pairing()
{
    return llParseStringKeepNulls(llLinksetDataReadProtected("snl.pairing", PASS), ["|"], []);
}

// Only prims that still have a new prim's name are laid out, so linked furniture is safe.
string plainLinks()
{
    list links;
    gPrims = llGetObjectPrimCount(llGetKey());
    integer link;
    for (link = 2; link <= gPrims && llGetListLength(links) < 64; link += 1)
    {
        string name = llGetLinkName(link);
        if (name == "Object" || name == "Primitive" || name == "snl-piece") links += [link];
    }
    return llDumpList2String(links, ",");
}

// Giving an object needs transfer permission, and without copy it would leave the board.
integer isStuck(string name)
{
    integer needed = PERM_COPY | PERM_TRANSFER;
    return llGetInventoryType(name) == INVENTORY_OBJECT && (llGetInventoryPermMask(name, MASK_OWNER) & needed) != needed;
}

string inventory(integer type, integer stuck, integer chars)
{
    list names;
    integer count = llGetInventoryNumber(type);
    integer i;
    for (i = 0; i < count && llStringLength((string)names) < chars; i += 1)
    {
        string name = llGetInventoryName(type, i);
        if (isStuck(name) == stuck) names += [llEscapeURL(name)];
    }
    return llDumpList2String(names, ",");
}

// "kind:free memory" for a script that has answered a roll call; else "".
string answerOf(string name)
{
    integer at = llListFindList(gScripts, [name]);
    if (at == -1) return "";
    return llList2String(gScripts, at + 1);
}

integer isBuilding()
{
    integer i;
    for (i = 0; i < llGetInventoryNumber(INVENTORY_SCRIPT); i += 1)
    {
        if (llSubStringIndex(answerOf(llGetInventoryName(INVENTORY_SCRIPT, i)), "build:") == 0) return TRUE;
    }
    return FALSE;
}

// Two of one script would do everything twice, so the later is stopped. Only dialogs may repeat.
list countScripts()
{
    list found;
    list answers;
    list kinds;
    integer i;
    for (i = 0; i < llGetInventoryNumber(INVENTORY_SCRIPT); i += 1)
    {
        string name = llGetInventoryName(INVENTORY_SCRIPT, i);
        string answer = answerOf(name);
        string kind = llList2String(llParseString2List(answer, [":"], []), 0);
        if (answer != "")
        {
            found += [name, answer];
            answers += [answer];
            if (kind == "dialog" || llListFindList(kinds, [kind]) == -1) kinds += [kind];
            else if (llGetScriptState(name))
            {
                llOwnerSay("snl-" + kind + " was pasted twice. I have stopped the script named " + name + ": please delete it.");
                llSetScriptState(name, FALSE);
            }
        }
    }
    gScripts = found;
    return answers;
}

hello()
{
    list scripts = countScripts();
    string links = plainLinks();
    llMessageLinked(LINK_THIS, KEPT, llDumpList2String(["hello", llEscapeURL(llGetEnv("sim_channel")),
        llEscapeURL(llGetRegionName()), gRating, llEscapeURL(llGetObjectName()), llDumpList2String(scripts, ","),
        gPrims, links, inventory(INVENTORY_TEXTURE, FALSE, 300), inventory(INVENTORY_OBJECT, FALSE, 300),
        llEscapeURL(llList2String(pairing(), 0)), RELEASE, inventory(INVENTORY_SOUND, FALSE, 300),
        inventory(INVENTORY_OBJECT, TRUE, 300), inventory(INVENTORY_ANIMATION, FALSE, 700),
        llList2Integer(llGetObjectDetails(llGetKey(), [OBJECT_PRIM_EQUIVALENCE]), 0), llEscapeURL(llGetEnv("sim_version"))], "|"), NULL_KEY);
}

integer listenToOwner()
{
    integer channel = -200000000 - (integer)llFrand(16000000.0);
    llListenRemove(gListen);
    gListen = llListen(channel, "", llGetOwner(), "");
    return channel;
}

askForLink()
{
    string text = "Paste the pairing link from your host's page.";
    if (gState == "down") text = gTrouble + "\n\nTo pair again, paste a new pairing link. If the bridge has moved, paste its new address.";
    if (gState == "down" && llLinksetDataRead("snl.giveaway") != "") text += " If your venue has been closed, a fresh copy of the board that you were given can make a new one.";
    llTextBox(llGetOwner(), text, listenToOwner());
}

integer isAddress(string text)
{
    text = llToLower(text);
    return (llSubStringIndex(text, "http://") == 0 || llSubStringIndex(text, "https://") == 0)
        && llSubStringIndex(text, " ") == -1 && llSubStringIndex(text, "|") == -1;
}

string tidy(string address)
{
    address = llStringTrim(address, STRING_TRIM);
    while (llGetSubString(address, -1, -1) == "/") address = llDeleteSubString(address, -1, -1);
    return address;
}

save(string table, string secret)
{
    llLinksetDataWriteProtected("snl.pairing", llDumpList2String([gAddress, table, secret, llGetOwner()], "|"), PASS);
    llMessageLinked(LINK_THIS, CLAIM, "paired", NULL_KEY);
}

call(string path, list more)
{
    gPath = path;
    gRequest = llHTTPRequest(gAddress + path, [HTTP_METHOD, "POST", HTTP_MIMETYPE, "text/plain;charset=utf-8"],
        llDumpList2String(["snl", PROTOCOL, llGetKey(), llGetOwner(), gCode] + more, "|"));
    if ((string)gRequest == "") llOwnerSay("This region does not let scripts call " + gAddress + ". In OpenSimulator, add it to OutboundDisallowForUserScriptsExcept.");
    else if (gRequest == NULL_KEY) llOwnerSay("The region is busy. Touch the board to try again.");
}

// address, code, and what a new owner is told
list giveaway()
{
    return llParseString2List(llLinksetDataRead("snl.giveaway"), ["|"], []);
}

// A prim keeps its text and its page when the board changes hands.
forgetPlayers()
{
    llLinksetDataDelete("snl.ignore");
    llLinksetDataDelete("snl.languages");
    llClearLinkMedia(LINK_THIS, 0);
    list links = llParseString2List(plainLinks(), [","], []);
    integer i;
    for (i = 0; i < llGetListLength(links); i += 1)
    {
        llSetLinkPrimitiveParamsFast((integer)llList2String(links, i), [PRIM_TEXT, "", ZERO_VECTOR, 0.0]);
    }
}

// Nothing of the giver's venue stays: no secret, no names, and no live page.
becomeGiveaway(string notice)
{
    llLinksetDataReset();
    llLinksetDataWrite("snl.giveaway", llDumpList2String([gAddress, gCode, notice], "|"));
    llLinksetDataWrite("snl.owner", (string)llGetOwner());
    forgetPlayers();
    list closed;
    integer i;
    for (i = 0; i < llGetInventoryNumber(INVENTORY_ALL); i += 1)
    {
        string name = llGetInventoryName(INVENTORY_ALL, i);
        integer needed = PERM_COPY | PERM_MODIFY | PERM_TRANSFER;
        if ((llGetInventoryPermMask(name, MASK_NEXT) & needed) != needed && llGetListLength(closed) < 10) closed += [name];
        if (answerOf(name) != "" && name != llGetScriptName()) llResetOtherScript(name);
    }
    llOwnerSay("This is now a board to give away. Let its next owner copy, modify and transfer it. Then take it, and hand out copies.");
    if (closed != []) llOwnerSay("These contents need the same three permissions: " + llDumpList2String(closed, ", "));
}

claimGiveaway()
{
    gAddress = llList2String(giveaway(), 0);
    gCode = llList2String(giveaway(), 1);
    if (gNonce == "") gNonce = llSHA256String((string)llGenerateKey() + (string)llFrand(1.0) + (string)llFrand(1.0));
    call("/giveaway/pair", [gNonce]);
}

// A pairing or giveaway link; or a code alone, if the description holds the address; or a new address.
pair(string text)
{
    text = tidy(text);
    if (text == "") return;
    list old = pairing();
    string path = "/pair";
    if (llSubStringIndex(text, "/giveaway/") > 0) path = "/giveaway";
    integer at = llSubStringIndex(text, path + "/");
    if (at > 0)
    {
        gAddress = llGetSubString(text, 0, at - 1);
        text = llDeleteSubString(text, 0, at + llStringLength(path));
    }
    else if (isAddress(text) && llGetListLength(old) == 4)
    {
        gAddress = text;
        llOwnerSay("The board will look for the bridge at " + gAddress);
        save(llList2String(old, 1), llList2String(old, 2));
        return;
    }
    else
    {
        gAddress = tidy(llGetObjectDesc());
        if (!isAddress(gAddress)) gAddress = llList2String(old, 0);
    }
    if (!isAddress(gAddress) || isAddress(text))
    {
        llOwnerSay("That is not a pairing link. It starts with http and has /pair/ in it. Touch the board to try again.");
        return;
    }
    gCode = llEscapeURL(llGetSubString(text, 0, 39));
    call(path, []);
}

default
{
    state_entry()
    {
        if (llGetLinkNumber() > 1) llOwnerSay("The snl-bridge scripts belong in the root prim: the one selected last when linking.");
        string owner = llLinksetDataRead("snl.owner");
        if (owner != "" && owner != (string)llGetOwner()) forgetPlayers();
        llLinksetDataWrite("snl.owner", (string)llGetOwner());
        llMessageLinked(LINK_THIS, WAKE, "", NULL_KEY);
        gRatingQuery = llRequestSimulatorData(llGetRegionName(), DATA_SIM_RATING);
        wake();
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    changed(integer change)
    {
        if (change & (CHANGED_OWNER | CHANGED_REGION | CHANGED_REGION_START)) llResetScript();
        if ((change & CHANGED_INVENTORY) || ((change & CHANGED_LINK) && gPrims != llGetObjectPrimCount(llGetKey()))) wake();
    }

    dataserver(key query, string answer)
    {
        if (query != gRatingQuery) return;
        gRating = answer;
        wake();
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number == WAKE) wake();
        else if (number == STATE)
        {
            gState = (string)id;
            gTrouble = text;
        }
        else if (number == ROLL_CALL) llMessageLinked(LINK_THIS, PRESENT, "setup:" + (string)llGetFreeMemory(), (key)llGetScriptName());
        else if (number == PRESENT)
        {
            integer at = llListFindList(gScripts, [(string)id]);
            if (at != -1) gScripts = llDeleteSubList(gScripts, at, at + 1);
            gScripts += [(string)id, text];
        }
    }

    touch_start(integer count)
    {
        if (gState == "ok" || isBuilding()) return;
        integer i;
        for (i = 0; i < count; i += 1)
        {
            key avatar = llDetectedKey(i);
            if (gState == "") llRegionSayTo(avatar, 0, "The board is starting, or its link script is missing.");
            else if (llList2Key(llGetObjectDetails(llGetKey(), [OBJECT_GROUP]), 0) == llGetOwner())
            {
                llRegionSayTo(avatar, 0, "This board is deeded to a group, so nobody can pair it. Rez one that an avatar owns, and only set its group.");
            }
            else if (avatar != llGetOwner())
            {
                if (gState != "down") llRegionSayTo(avatar, 0, gTrouble);
            }
            else if (gState == "standby") llDialog(avatar, gTrouble, ["Take over", "Pair as new", "Cancel"], listenToOwner());
            else if (gState == "unpaired" && giveaway() != [])
            {
                llDialog(avatar, llUnescapeURL(llList2String(giveaway(), 2)) + " To renew a board, or use another bridge, paste a link.",
                    ["Set it up", "Paste a link", "Cancel"], listenToOwner());
            }
            else askForLink();
        }
    }

    listen(integer channel, string name, key id, string text)
    {
        llListenRemove(gListen);
        if (text == "Take over") llMessageLinked(LINK_THIS, CLAIM, "", NULL_KEY);
        else if (text == "Pair as new" || text == "Paste a link") askForLink();
        else if (text == "Set it up" && giveaway() != []) claimGiveaway();
        else if (text != "Cancel") pair(text);
    }

    http_response(key request, integer status, list meta, string body)
    {
        if (request != gRequest) return;
        list fields = llParseString2List(llStringTrim(llGetSubString(body, 0, 599), STRING_TRIM), ["|"], []);
        string word = llList2String(fields, 0);
        if (status == 200 && word == "paired")
        {
            llOwnerSay("Paired. Touch the board to play.");
            if (gPath == "/pair") llLinksetDataDelete("snl.giveaway");
            save(llList2String(fields, 1), llList2String(fields, 2));
        }
        else if (status == 200 && word == "giveaway") becomeGiveaway(llList2String(fields, 1));
        else if (word == "refused") llOwnerSay(llUnescapeURL(llList2String(fields, 1)));
        else llOwnerSay("No bridge answered at " + gAddress + " (status " + (string)status
            + "). Is it running, and can this grid reach that address? Touch the board to try again.");
    }

    timer()
    {
        if (gPhase == 1)
        {
            gPhase = 2;
            llMessageLinked(LINK_THIS, ROLL_CALL, "", NULL_KEY);
            return;
        }
        llSetTimerEvent(0.0);
        hello();
    }
}
