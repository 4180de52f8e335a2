// snl-bridge show: speaks and counts down, as the bridge tells it to.
// It knows no rules, and ignores an operation that it does not know.

integer PAUSE = 7655002;
integer OPERATIONS = 7655004;
integer STATE = 7655006;
integer ROLL_CALL = 7655007;
integer PRESENT = 7655008;
integer WAKE = 7655009;
integer FURNITURE = 7655100;
integer FURNITURE_CHANNEL = -7655100;

string gTitle;
string gTrouble;
string gLift;     // blank lines that raise the text above the board
integer gTitleLink;
integer gPrims;   // how many there were when that link was named

float gLeft;      // seconds on the countdown; none runs at 0
integer gShown;
integer gShowFrom;
list gWarnAt;
list gWarnings;   // a text, and the avatars who get it

string field(list fields, integer index)
{
    return llUnescapeURL(llList2String(fields, index));
}

showTitle()
{
    string text = gTitle;
    if (gTrouble != "") text = gTrouble;
    else if (gLeft > 0.0 && gShown <= gShowFrom) text += "\n" + (string)gShown;
    if (gTitleLink > 1 && gTitleLink <= gPrims && gPrims == llGetObjectPrimCount(llGetKey()))
    {
        // Trouble is shown on the root prim, which is sure to be in its place.
        string moved = text;
        text = gTrouble;
        if (gTrouble != "") moved = "";
        llSetLinkPrimitiveParamsFast(gTitleLink, [PRIM_TEXT, moved, <1.0, 1.0, 1.0>, 1.0]);
    }
    llSetText(text + gLift, <1.0, 1.0, 1.0>, 1.0);
}

countDown()
{
    integer left = llCeil(gLeft);
    if (left == gShown) return;
    gShown = left;
    if (left <= gShowFrom) showTitle();
    if (llListFindList(gWarnAt, [(string)left]) == -1) return;
    integer i;
    for (i = 0; i < llGetListLength(gWarnings); i += 2)
    {
        list warned = llParseString2List(llList2String(gWarnings, i + 1), [","], []);
        integer j;
        for (j = 0; j < llGetListLength(warned); j += 1) llRegionSayTo((key)llList2String(warned, j), 0, (string)left + field(gWarnings, i));
    }
}

elapse()
{
    float passed = llGetAndResetTime();
    if (passed < 0.0) passed = 0.0;
    if (gLeft <= 0.0) return;
    gLeft -= passed;
    if (gLeft < 0.0) gLeft = 0.0;
    countDown();
}

advance()
{
    float wait = 0.0;
    if (gLeft > 0.0) wait = gLeft - (llCeil(gLeft) - 1) + 0.02;
    llSetTimerEvent(wait);
}

// The countdown and the furniture stop without waiting for the bridge.
halt(key avatar)
{
    gLeft = 0.0;
    llMessageLinked(LINK_SET, FURNITURE, "pause", avatar);
    llRegionSay(FURNITURE_CHANNEL, "pause");
}

perform(list fields)
{
    string name = llList2String(fields, 0);
    string first = llList2String(fields, 1);
    if (name == "tell") llRegionSayTo((key)first, (integer)llList2String(fields, 2), field(fields, 3));
    else if (name == "say") llSay((integer)first, field(fields, 2));
    else if (name == "title")
    {
        gTitle = field(fields, 1);
        gLift = field(fields, 2);
        gTitleLink = (integer)llList2String(fields, 3);
        gPrims = llGetObjectPrimCount(llGetKey());
        showTitle();
    }
    else if (name == "clock")
    {
        gLeft = (float)first;
        gShown = llCeil(gLeft);
        gShowFrom = (integer)llList2String(fields, 2);
        gWarnAt = llParseString2List(llList2String(fields, 3), [","], []);
        gWarnings = llDeleteSubList(fields, 0, 3);
        showTitle();
    }
    else if (name == "signal") llMessageLinked(LINK_SET, (integer)first, field(fields, 2), (key)llList2String(fields, 3));
    else if (name == "broadcast") llRegionSay((integer)first, field(fields, 2));
    else if (name == "shout") llShout((integer)first, field(fields, 2));
    else if (name == "owner") llOwnerSay(field(fields, 1));
    else if (name == "report") llMessageLinked(LINK_THIS, WAKE, "", NULL_KEY);
}

default
{
    state_entry()
    {
        llResetTime();
        llMessageLinked(LINK_THIS, WAKE, "", NULL_KEY);
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number == OPERATIONS)
        {
            elapse();
            list lines = llParseString2List(text, ["\n"], []);
            text = "";
            integer count = llGetListLength(lines);
            integer i;
            for (i = 0; i < count; i += 1) perform(llParseStringKeepNulls(llList2String(lines, i), ["|"], []));
            advance();
        }
        else if (number == PAUSE)
        {
            halt(id);
            showTitle();
        }
        else if (number == STATE)
        {
            // In the venue's language, if that is not English.
            string translated = llLinksetDataRead("snl.phrase.down.");
            if ((string)id == "down" && translated != "") text = translated;
            if (text == gTrouble) return;
            if ((string)id == "down" && gTrouble == "")
            {
                halt(NULL_KEY);
                if (gTitle != "") llSay(0, text);
            }
            gTrouble = text;
            showTitle();
        }
        else if (number == ROLL_CALL) llMessageLinked(LINK_THIS, PRESENT, "show:" + (string)llGetFreeMemory(), (key)llGetScriptName());
    }

    timer()
    {
        elapse();
        advance();
    }
}
