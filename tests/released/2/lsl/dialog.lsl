// snl-bridge dialog: does whatever makes a script sleep, such as showing a dialog.
// A board needs three copies, under any names, so that six people get theirs within two seconds.

integer KEPT = 7655000;
integer PAUSE = 7655002;
integer RESUME = 7655003;
integer SLOW = 7655005;
integer ROLL_CALL = 7655007;
integer PRESENT = 7655008;
integer WAKE = 7655009;

integer MAX_OPEN = 14;
integer MAX_CHARS = 8000;

// Oldest first: avatar, channel, listen, when it lapses, and "kind|tag|label|action|...".
list gOpen;
integer STRIDE = 5;
integer gChars;

close(integer at)
{
    llListenRemove(llList2Integer(gOpen, at + 2));
    gChars -= llStringLength(llList2String(gOpen, at + 4));
    gOpen = llDeleteSubList(gOpen, at, at + STRIDE - 1);
}

string answersOf(list fields)
{
    return llList2String(fields, 0) + "|" + llDumpList2String(llDeleteSubList(llDeleteSubList(fields, 4, 4), 0, 2), "|");
}

// Every dialog has a channel of its own, so a click on an old one reaches nobody.
integer open(list fields)
{
    string avatar = llList2String(fields, 1);
    string answers = answersOf(fields);
    integer at = llListFindList(gOpen, [avatar]);
    if (at != -1)
    {
        // It is the same question again.
        gOpen = llListReplaceList(gOpen, [llGetUnixTime() + (integer)llList2String(fields, 2)], at + 3, at + 3);
        return llList2Integer(gOpen, at + 1);
    }
    gChars += llStringLength(answers);
    while (gOpen != [] && (llGetListLength(gOpen) >= STRIDE * MAX_OPEN || gChars > MAX_CHARS)) close(0);
    integer channel = -100000000 - (integer)llFrand(16000000.0);
    integer handle = llListen(channel, "", (key)avatar, "");
    gOpen += [avatar, channel, handle, llGetUnixTime() + (integer)llList2String(fields, 2), answers];
    llSetTimerEvent(20.0);
    return channel;
}

perform(list fields)
{
    string name = llList2String(fields, 0);
    key avatar = (key)llList2String(fields, 1);
    string second = llUnescapeURL(llList2String(fields, 2));
    if (name == "menu")
    {
        list labels;
        integer i;
        for (i = 5; i < llGetListLength(fields); i += 2) labels += [llUnescapeURL(llList2String(fields, i))];
        llDialog(avatar, llUnescapeURL(llList2String(fields, 4)), labels, open(fields));
    }
    else if (name == "box") llTextBox(avatar, llUnescapeURL(llList2String(fields, 4)), open(fields));
    else if (name == "url") llLoadURL(avatar, second, llUnescapeURL(llList2String(fields, 3)));
    else if (name == "give")
    {
        integer type = llGetInventoryType(second);
        if (type != INVENTORY_NONE && type != INVENTORY_SCRIPT) llGiveInventory(avatar, second);
    }
    else if (name == "media")
    {
        integer link = (integer)llList2String(fields, 1);
        string url = llUnescapeURL(llList2String(fields, 3));
        integer pixels = (integer)llList2String(fields, 4);
        if (url == "") llClearLinkMedia(link, (integer)second);
        else llSetLinkMedia(link, (integer)second, [PRIM_MEDIA_CURRENT_URL, url, PRIM_MEDIA_HOME_URL, url,
            PRIM_MEDIA_AUTO_PLAY, TRUE, PRIM_MEDIA_WIDTH_PIXELS, pixels, PRIM_MEDIA_HEIGHT_PIXELS, pixels,
            PRIM_MEDIA_PERMS_CONTROL, PRIM_MEDIA_PERM_NONE, PRIM_MEDIA_PERMS_INTERACT, PRIM_MEDIA_PERM_NONE]);
    }
}

// The escaped action that a click or a typed answer stands for, or "".
string actionOf(list answers, string text)
{
    if (llList2String(answers, 0) == "box")
    {
        text = llStringTrim(llGetSubString(text, 0, 79), STRING_TRIM);
        if (llToLower(text) == "pause") return "pause";
        if (text == "") return "";
        return llEscapeURL(llUnescapeURL(llList2String(answers, 2)) + " " + text);
    }
    integer i;
    for (i = 2; i < llGetListLength(answers); i += 2)
    {
        if (llUnescapeURL(llList2String(answers, i)) == text) return llEscapeURL(llUnescapeURL(llList2String(answers, i + 1)));
    }
    return "";
}

default
{
    state_entry()
    {
        llMessageLinked(LINK_THIS, WAKE, "", NULL_KEY);
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number == SLOW)
        {
            list fields = llParseStringKeepNulls(text, ["|"], []);
            text = llList2String(fields, 0);
            if (text == "menu" || text == "box")
            {
                // The new dialog replaces this avatar's last, whichever script showed it. The last stays
                // on screen while a script sleeps, so it still counts if it asks the same question.
                integer at = llListFindList(gOpen, [llList2String(fields, 1)]);
                if (at != -1)
                {
                    if (llList2String(fields, 3) == "0" || llList2String(gOpen, at + 4) != answersOf(fields)) close(at);
                }
            }
            if ((string)id == llGetScriptName()) perform(fields);
        }
        else if (number == ROLL_CALL) llMessageLinked(LINK_THIS, PRESENT, "dialog:" + (string)llGetFreeMemory(), (key)llGetScriptName());
    }

    listen(integer channel, string name, key id, string text)
    {
        integer at = llListFindList(gOpen, [(string)id, channel]);
        if (at == -1) return;
        list answers = llParseStringKeepNulls(llList2String(gOpen, at + 4), ["|"], []);
        string action = actionOf(answers, text);
        if (action == "") return;
        close(at);
        integer kind = KEPT;
        if (action == "pause") kind = PAUSE;
        else if (action == "resume") kind = RESUME;
        llMessageLinked(LINK_THIS, kind, llDumpList2String(["click", id,
            llEscapeURL(llGetSubString(llGetDisplayName(id), 0, 39)),
            llEscapeURL(llGetSubString(llGetUsername(id), 0, 62)) + "," + llEscapeURL(llGetSubString(llGetAgentLanguage(id), 0, 7)),
            llList2String(answers, 1), action], "|"), id);
    }

    timer()
    {
        integer at = llGetListLength(gOpen);
        while (at > 0)
        {
            at -= STRIDE;
            if (llList2Integer(gOpen, at + 3) <= llGetUnixTime()) close(at);
        }
        if (gOpen == []) llSetTimerEvent(0.0);
    }
}
