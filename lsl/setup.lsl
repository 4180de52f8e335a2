// snl-bridge setup: pairs the board with a bridge, and tells the bridge what the board is made of.
// The owner touches the board and pastes the pairing link. No address is kept in the code.

integer PROTOCOL = 1;
integer RELEASE = 2;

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

string inventory(integer type, integer stuck)
{
    list names;
    integer count = llGetInventoryNumber(type);
    integer i;
    for (i = 0; i < count && llStringLength((string)names) < 300; i += 1)
    {
        string name = llGetInventoryName(type, i);
        if (isStuck(name) == stuck) names += [llEscapeURL(name)];
    }
    return llDumpList2String(names, ",");
}

hello()
{
    list scripts = ["setup:" + (string)llGetFreeMemory()];
    integer i = llGetListLength(gScripts);
    while (i > 0)
    {
        i -= 2;
        if (llGetInventoryType(llList2String(gScripts, i)) == INVENTORY_SCRIPT) scripts += [llList2String(gScripts, i + 1)];
        else gScripts = llDeleteSubList(gScripts, i, i + 1);
    }
    string links = plainLinks();
    llMessageLinked(LINK_THIS, KEPT, llDumpList2String(["hello", llEscapeURL(llGetEnv("sim_channel")),
        llEscapeURL(llGetRegionName()), gRating, llEscapeURL(llGetObjectName()), llDumpList2String(scripts, ","),
        gPrims, links, inventory(INVENTORY_TEXTURE, FALSE), inventory(INVENTORY_OBJECT, FALSE),
        llEscapeURL(llList2String(pairing(), 0)), RELEASE, inventory(INVENTORY_SOUND, FALSE),
        inventory(INVENTORY_OBJECT, TRUE)], "|"), NULL_KEY);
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

// A pairing link; or a code alone, if the object's description holds the address; or a new address.
pair(string text)
{
    text = tidy(text);
    if (text == "") return;
    list old = pairing();
    integer at = llSubStringIndex(text, "/pair/");
    if (at > 0)
    {
        gAddress = llGetSubString(text, 0, at - 1);
        text = llDeleteSubString(text, 0, at + 5);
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
    gRequest = llHTTPRequest(gAddress + "/pair", [HTTP_METHOD, "POST", HTTP_MIMETYPE, "text/plain;charset=utf-8"],
        llDumpList2String(["snl", PROTOCOL, llGetKey(), llGetOwner(), llEscapeURL(llGetSubString(text, 0, 39))], "|"));
    if ((string)gRequest == "") llOwnerSay("This region does not let scripts call " + gAddress + ". In OpenSimulator, add it to OutboundDisallowForUserScriptsExcept.");
    else if (gRequest == NULL_KEY) llOwnerSay("The region is busy. Touch the board to try again.");
}

default
{
    state_entry()
    {
        if (llGetLinkNumber() > 1) llOwnerSay("The snl-bridge scripts belong in the root prim: the one selected last when linking.");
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
        else if (number == PRESENT)
        {
            integer at = llListFindList(gScripts, [(string)id]);
            if (at != -1) gScripts = llDeleteSubList(gScripts, at, at + 1);
            gScripts += [(string)id, text];
        }
    }

    touch_start(integer count)
    {
        if (gState == "ok") return;
        integer i;
        for (i = 0; i < count; i += 1)
        {
            key avatar = llDetectedKey(i);
            if (gState == "") llRegionSayTo(avatar, 0, "The board is starting, or its link script is missing.");
            else if (avatar != llGetOwner())
            {
                if (gState != "down") llRegionSayTo(avatar, 0, gTrouble);
            }
            else if (gState == "standby") llDialog(avatar, gTrouble, ["Take over", "Pair as new", "Cancel"], listenToOwner());
            else askForLink();
        }
    }

    listen(integer channel, string name, key id, string text)
    {
        llListenRemove(gListen);
        if (text == "Take over") llMessageLinked(LINK_THIS, CLAIM, "", NULL_KEY);
        else if (text == "Pair as new") askForLink();
        else if (text != "Cancel") pair(text);
    }

    http_response(key request, integer status, list meta, string body)
    {
        if (request != gRequest) return;
        list fields = llParseString2List(llStringTrim(llGetSubString(body, 0, 299), STRING_TRIM), ["|"], []);
        string word = llList2String(fields, 0);
        if (status == 200 && word == "paired")
        {
            llOwnerSay("Paired. Touch the board to play.");
            save(llList2String(fields, 1), llList2String(fields, 2));
        }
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
