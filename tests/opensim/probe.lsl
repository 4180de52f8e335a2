// Reports what the platform does, as "name=value" lines to its owner, and ends with "done".

string SERVER = "$server";
list PATHS = ["cut", "whole", "lines", "missing", "broken", "binary", "echo"];
integer gStep;
key gRequest;

// The pause keeps the reports within the queue of whoever gathers them.
show(string name, list values)
{
    llOwnerSay(name + "=" + llDumpList2String(values, "/"));
    llSleep(0.02);
}

integer holds(key id)
{
    if (id) return TRUE;
    return FALSE;
}

strings()
{
    string long = "é😀 x";
    while (llStringLength(long) < 5000) long += long;
    string half = llGetSubString("a😀", 0, 1);
    show("escape", [llEscapeURL("é😀 +-_.~!*'()|%\n,/:")]);
    show("escape long", [llSHA256String(llEscapeURL(llGetSubString(long, 0, 999)))]);
    show("escape half", [llEscapeURL(half), llSHA256String(half)]);
    show("rejoined", [llEscapeURL(half + llGetSubString("a😀", 2, 2))]);
    show("unescape", [llUnescapeURL("%C3%a9%F0%9F%98%80+%20%2B%7C%2525é")]);
    show("unescape broken", [llUnescapeURL("%C3 %F0%9F %ff %zz %4"), llUnescapeURL("100%")]);
    show("length", [llStringLength("é😀"), llSubStringIndex("😀a", "a"), llDeleteSubString("😀ab", 2, 2)]);
    show("sha", [llSHA256String(""), llSHA256String("é😀\n|")]);
    show("case", [llToLower("PAUSE É İ Σ"), llToUpper("é ß ÿ")]);
    show("trim", [llEscapeURL(llStringTrim(llUnescapeURL("%20%09%0A%C2%A0a%E3%80%80%0D%20"), STRING_TRIM))]);
    show("substring", [llGetSubString("abc", 0, -1), llGetSubString("abc", 5, 9), llGetSubString("abc", 2, 0),
        llGetSubString("", -1, -1), llGetSubString("abc", -9, 1), llGetSubString("abc", 3, -1), llGetSubString("abc", 0, -5)]);
    show("delete string", [llDeleteSubString("abc", 0, 9), llDeleteSubString("abc", 0, -1), llDeleteSubString("abc", -1, -1),
        llDeleteSubString("", 0, 0), llDeleteSubString("abc", 5, 6), llDeleteSubString("abcd", 2, 0)]);
    show("index", [llSubStringIndex("abc", ""), llSubStringIndex("", "a"), llSubStringIndex("", ""), llSubStringIndex("e" + llUnescapeURL("%CC%81"), "e")]);
}

casts()
{
    show("keys", [holds(NULL_KEY), holds(""), holds("x"), holds(llGetKey()), holds(llToUpper(llGetKey())), (key)"" == NULL_KEY]);
    show("vector", [(vector)"<1,2,3>", (vector)"<1, -2.5, 3e1>", (vector)"<1,2>", (vector)"x", (vector)""]);
    show("rotation", [(rotation)"<0,0,0.5,1>", (rotation)"<1,2,3>"]);
    show("as text", [(string)<1, 2.5, -3>, (string)1.5, (string)[1, 2.0, "a", <1, 2, 3>], (string)ZERO_ROTATION]);
    show("integer", [(integer)"12x", (integer)" 7", (integer)"-3.9", (integer)"0x1F", (integer)"", (integer)"+4", (integer)-2.7]);
    show("float", [(float)"1.5x", (float)".5", (float)"", (float)"-1e2"]);
    show("arithmetic", [-7 / 2, -7 % 2, llCeil(-0.5), llCeil(2.0), llFloor(-0.5), llRound(2.5), 1 << 31, llVecDist(<0, 3, 0>, <4, 0, 0>)]);
}

lists()
{
    list mixed = [7, "8", 1.5, "<1,2,3>", llGetKey()];
    list three = [1, 2, 3];
    show("keep nulls", llParseStringKeepNulls("|a||b|", ["|"], []));
    show("keep nothing", [llGetListLength(llParseStringKeepNulls("", ["|"], [])), llGetListLength(llParseString2List("", ["|"], []))]);
    show("parse", llParseString2List("a,b;;c+d", [",", ";"], ["+"]));
    show("items", [llList2Integer(mixed, 1), llList2String(mixed, 2), llList2Float(mixed, 0), llList2String(mixed, 9), llList2String(mixed, -5), llList2Integer(mixed, 9)]);
    show("item as vector", [llList2Vector(mixed, 3)]);
    show("item as key", [llList2Key(mixed, 9), llList2Key(mixed, 1)]);
    show("find", [llListFindList(mixed, ["7"]), llListFindList(mixed, [8]), llListFindList(mixed, ["8", 1.5]), llListFindList([], ["a"])]);
    show("find key", [llListFindList(mixed, [(string)llGetKey()]), llListFindList([(string)llGetKey()], [llGetKey()])]);
    show("slices", [(string)llList2List(three, 1, 9), (string)llList2List(three, 3, -1), (string)llList2List(three, 2, 0), (string)llList2List(three, 0, -9)]);
    show("deletes", [(string)llDeleteSubList(three, 0, 9), (string)llDeleteSubList(three, 4, 4), (string)llDeleteSubList(three, -1, -1), (string)llDeleteSubList(three, 2, 0)]);
    show("replace", llListReplaceList(three, ["a", "b"], 1, 1));
    show("compare", [three == [4, 5, 6], three != [], [] != []]);
}

world()
{
    key stranger = "11111111-2222-4333-8444-555555555555";
    key owner = llGetOwner();
    show("region", [llGetEnv("sim_channel"), llGetRegionName(), llGetFreeMemory() / 100000]);
    show("links", [llGetLinkNumber(), llGetNumberOfPrims(), llGetObjectPrimCount(llGetKey()), llGetLinkName(1), llGetLinkName(2), llGetLinkName(9), llGetLinkKey(9)]);
    show("names", [llKey2Name(owner), llGetUsername(owner), llGetDisplayName(owner), llGetDisplayName(stranger), llGetUsername(stranger)]);
    show("stranger", [llGetOwnerKey(stranger), llGetAgentSize(stranger), llGetListLength(llGetObjectDetails(stranger, [OBJECT_POS]))]);
    show("owner", [llGetOwnerKey(owner) == owner, llGetAgentSize(owner) != ZERO_VECTOR, llListFindList(llGetAgentList(AGENT_LIST_REGION, []), [owner]) != -1]);
    show("owner's details", llGetObjectDetails(owner, [OBJECT_NAME, OBJECT_ATTACHED_POINT]) + (llList2Key(llGetObjectDetails(owner, [OBJECT_OWNER]), 0) == owner));
    show("own details", llGetObjectDetails(llGetKey(), [OBJECT_NAME, OBJECT_DESC, OBJECT_POS, OBJECT_ATTACHED_POINT]));
    show("inventory", [llGetInventoryNumber(INVENTORY_SCRIPT), llGetInventoryName(INVENTORY_SCRIPT, 0), llGetInventoryName(INVENTORY_TEXTURE, 0), llGetInventoryType("none")]);
    show("data empty", [llLinksetDataAvailable(), llLinksetDataDelete("a"), llLinksetDataWrite("", "x")]);
    show("data write", [llLinksetDataWrite("a", "é")]);
    show("data again", [llLinksetDataWrite("a", "é")]);
    show("data protect", [llLinksetDataWriteProtected("p", "secret", "word")]);
    show("data guarded", [llLinksetDataRead("p"), llLinksetDataReadProtected("p", "word"), llLinksetDataReadProtected("p", "no"), llLinksetDataWrite("p", "x"), llLinksetDataDelete("p")]);
    show("data open", [llLinksetDataReadProtected("a", "word")]);
    show("data left", [llLinksetDataAvailable()]);
    llSetLinkPrimitiveParamsFast(2, [PRIM_POS_LOCAL, <1, 2, 3>, PRIM_SIZE, <1, 1, 2>, PRIM_LINK_TARGET, 3, PRIM_NAME, "third"]);
    show("prims", llGetLinkPrimitiveParams(2, [PRIM_POS_LOCAL, PRIM_SIZE]) + llGetLinkName(3));
}

fetch()
{
    llSleep(1.1);
    string path = llList2String(PATHS, gStep);
    list options = [HTTP_METHOD, "POST", HTTP_MIMETYPE, "text/plain;charset=utf-8"];
    if (path == "whole") options += [HTTP_BODY_MAXLENGTH, 4096];
    gRequest = llHTTPRequest(SERVER + path, options, "é😀\n+%20");
}

default
{
    touch_start(integer count)
    {
        show("touch", [count, llDetectedLinkNumber(0), llDetectedName(0), llDetectedKey(0) == llGetOwner()]);
        strings();
        casts();
        lists();
        world();
        llListen(7, "", NULL_KEY, "");
        llListen(0, "", NULL_KEY, "");
        llSay(7, "to myself");
        llRegionSayTo(llGetOwner(), 0, "in private");
        llRegionSayTo(llGetOwner(), 8, "to the wearer");
    }

    listen(integer channel, string name, key id, string text)
    {
        show("heard", [name, text, llGetOwnerKey(id) == llGetOwner(), llGetAgentSize(id),
            llList2Integer(llGetObjectDetails(id, [OBJECT_ATTACHED_POINT]), 0) != 0]);
        llMessageLinked(LINK_ALL_OTHERS, 1, "others", "");
        llMessageLinked(LINK_THIS, 2, "this", "any text");
    }

    link_message(integer sender, integer number, string text, key id)
    {
        show("link", [sender, number, text, id]);
        llRequestSimulatorData(llGetRegionName(), DATA_SIM_RATING);
    }

    dataserver(key query, string answer)
    {
        show("rating", [answer]);
        fetch();
    }

    http_response(key request, integer status, list meta, string body)
    {
        show("reply " + llList2String(PATHS, gStep), [request == gRequest, status, llGetListLength(meta),
            llStringLength(body), llEscapeURL(llGetSubString(body, 0, 19)), llEscapeURL(llGetSubString(body, -1, -1))]);
        if (++gStep < llGetListLength(PATHS)) fetch();
        else state throttle;
    }
}

// Asks until refused, which the simulation raises as a breach instead.
state throttle
{
    state_entry()
    {
        llSleep(4.0);
        integer sent;
        while (holds(llHTTPRequest(SERVER + "echo", [], "")))
        {
            show("sent", [++sent]);
        }
        llOwnerSay("done");
    }
}
