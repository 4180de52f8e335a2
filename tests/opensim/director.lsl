// For tests only: drives NPCs and reports what it hears, on orders that come by HTTP.
// An order or a report is a line of escaped fields, split by "|".

string HARNESS = "$harness";
list gReports;
key gFinding;

string line(list fields)
{
    string text;
    integer i;
    for (i = 0; i < llGetListLength(fields); ++i) text += "|" + llEscapeURL(llList2String(fields, i));
    return llDeleteSubString(text, 0, 0) + "\n";
}

string prims(key object)
{
    string text;
    integer count = llList2Integer(llGetObjectDetails(object, [OBJECT_PRIM_COUNT]), 0);
    integer link;
    for (link = 1; link <= count; ++link)
    {
        key prim = object;
        if (link > 1) prim = llGetObjectLinkKey(object, link);
        text += line(llGetObjectDetails(prim, [OBJECT_NAME, OBJECT_POS, OBJECT_SCALE, OBJECT_TEXT]));
    }
    return text;
}

string obey(string order, key first, string second, string third, string fourth)
{
    if (order == "reports")
    {
        string text = (string)gReports;
        gReports = [];
        return text;
    }
    if (order == "create") return line([osNpcCreate(first, second, (vector)third, "", OS_NPC_NOT_OWNED | OS_NPC_SENSE_AS_AGENT)]);
    if (order == "prims") return prims(first);
    if (order == "position") return line(llGetObjectDetails(first, [OBJECT_POS]));
    if (order == "attach")
    {
        list point = llGetObjectDetails(first, [OBJECT_ATTACHED_POINT]);
        if (!llList2Integer(point, 0)) osMessageObject(first, "");
        llSleep(0.3);
        return line(point);
    }
    if (order == "say") osNpcSay(first, (integer)second, third);
    else if (order == "answer") osNpcSayTo(first, second, (integer)third, fourth);
    else if (order == "touch") osNpcTouch(first, second, (integer)third);
    else if (order == "move") osTeleportAgent(first, (vector)second, <1, 0, 0>);
    else if (order == "sit") osNpcSit(first, second, OS_NPC_SIT_NOW);
    else if (order == "stand") osNpcStand(first);
    else if (order == "remove") osNpcRemove(first);
    return "";
}

default
{
    state_entry()
    {
        llListen(0, "", NULL_KEY, "");
        llListen(DEBUG_CHANNEL, "", NULL_KEY, "");
        llRequestURL();
    }

    http_request(key request, string method, string body)
    {
        if (method == URL_REQUEST_GRANTED)
        {
            llHTTPRequest(HARNESS, [HTTP_METHOD, "POST"], line([llGetKey(), body]));
            return;
        }
        list f;
        list raw = llParseStringKeepNulls(body, ["|"], []);
        integer i;
        for (i = 0; i < 5; ++i) f += [llUnescapeURL(llList2String(raw, i))];
        if (llList2String(f, 0) == "find")
        {
            gFinding = request;
            llSensor(llList2String(f, 1), NULL_KEY, ACTIVE | PASSIVE | SCRIPTED, 96.0, PI);
        }
        else llHTTPResponse(request, 200, "ok\n" + obey(llList2String(f, 0), llList2String(f, 1), llList2String(f, 2), llList2String(f, 3), llList2String(f, 4)));
    }

    sensor(integer count)
    {
        string text = "ok\n";
        while (count--) text += line([llDetectedKey(count)]);
        llHTTPResponse(gFinding, 200, text);
    }

    no_sensor()
    {
        llHTTPResponse(gFinding, 200, "ok\n");
    }

    listen(integer channel, string name, key id, string text)
    {
        gReports += [line(["chat", id, name, channel, text])];
    }

    dataserver(key sender, string text)
    {
        gReports += ["private|" + (string)sender + "|" + text + "\n"];
    }
}
