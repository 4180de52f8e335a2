// snl-bridge build: grows one box into a board, makes its HUD, and then deletes itself.
// Put it in a box, take a copy of that box, and put the copy inside. Add the other scripts and touch.

integer ROLL_CALL = 7655007;
integer PRESENT = 7655008;

integer BOARD_PRIMS = 32;
integer HUD_PRIMS = 64;
integer DIALOGS = 3;
list NEEDED = ["link", "ears", "people", "show", "pieces", "poses", "setup", "dialog"];

list gKinds;
list gNames;
string gBox;      // the box in the contents, from which all others are rezzed
integer gIsHud;
string gJob;      // "check", "ask", "dialogs", "hud" or "prim"; "" when idle
integer gCopied;
integer gPrims;
integer gPin;     // the channel between boxes, and their pin; one more tells a box that it is a prim
integer gListen;

string scriptOf(string kind)
{
    integer at = llListFindList(gKinds, [kind]);
    if (at == -1) return "";
    return llList2String(gNames, at);
}

integer dialogsLacking()
{
    return DIALOGS + 1 - llGetListLength(llParseStringKeepNulls("-" + (string)gKinds, ["dialog"], []));
}

// Linked furniture does not count.
integer plainPrims()
{
    integer count = 1;
    integer link;
    for (link = 2; link <= llGetObjectPrimCount(llGetKey()); link += 1)
    {
        if (llListFindList(["Object", "Primitive", "snl-piece"], [llGetLinkName(link)]) != -1) count += 1;
    }
    return count;
}

string objectNamed(integer isHud)
{
    integer i;
    for (i = 0; i < llGetInventoryNumber(INVENTORY_OBJECT); i += 1)
    {
        string name = llGetInventoryName(INVENTORY_OBJECT, i);
        if ((llSubStringIndex(llToLower(name), "hud") != -1) == isHud && llSubStringIndex(llToLower(name), "token") == -1) return name;
    }
    return "";
}

stop(string why)
{
    gJob = "";
    llSetTimerEvent(0.0);
    llListenRemove(gListen);
    llSetRemoteScriptAccessPin(0);
    llOwnerSay(why);
}

callRoll()
{
    gJob = "check";
    gKinds = [];
    gNames = [];
    llMessageLinked(LINK_THIS, ROLL_CALL, "", NULL_KEY);
    llSetTimerEvent(2.0);
}

check()
{
    gBox = objectNamed(FALSE);
    gIsHud = gKinds == ["hud"] && scriptOf("hud") != "";
    list lacking;
    integer i;
    for (i = 0; i < llGetListLength(NEEDED) && !gIsHud; i += 1)
    {
        if (scriptOf(llList2String(NEEDED, i)) == "") lacking += ["snl-" + llList2String(NEEDED, i)];
    }
    if (gBox == "") stop("I need a copy of myself. Right-click me and choose Take Copy, drag the copy from your inventory into my Content tab, and touch me again.");
    else if (lacking != []) stop("I still lack " + llDumpList2String(lacking, ", ") + ". Paste each into a new script in my Content tab, and touch me again.");
    else
    {
        gJob = "ask";
        llSetTimerEvent(0.0);
        llRequestPermissions(llGetOwner(), PERMISSION_CHANGE_LINKS);
    }
}

finish()
{
    string text = "The board is built. Touch it, and paste the pairing link from your host's page.";
    if (gIsHud) text = "The HUD is built. Right-click it and choose Take. Then drag it from your inventory into the board's Content tab.";
    if (gIsHud) llSetObjectName("SNL HUD");
    else if (llListFindList(["Object", "Primitive"], [llGetObjectName()]) != -1) llSetObjectName("SNL board");
    llRemoveInventory(gBox);
    stop(text);
    llRemoveInventory(llGetScriptName());
}

// Each job takes a new box. What is left to do is read from the object, so a build can be resumed.
next()
{
    integer wanted = BOARD_PRIMS;
    if (gIsHud) wanted = HUD_PRIMS;
    gPrims = llGetObjectPrimCount(llGetKey());
    // The HUD's script goes first: it would take a linkset for its own.
    if (!gIsHud && scriptOf("hud") != "") gJob = "hud";
    else if (!gIsHud && !gCopied && dialogsLacking() > 0) gJob = "dialogs";
    else if (plainPrims() < wanted) gJob = "prim";
    else
    {
        finish();
        return;
    }
    float height = 0.1;
    if (gJob == "hud") height = 1.5;
    // Second Life links in 0.1 s, and stops an object that copies itself too fast.
    if (llGetEnv("sim_channel") != "OpenSim") llSleep(1.0);
    llSetTimerEvent(30.0);
    llRezAtRoot(gBox, llGetPos() + <0.0, 0.0, height>, ZERO_VECTOR, ZERO_ROTATION, gPin + (gJob == "prim"));
}

// A script can't be copied within a prim. But a box that is given it again and again numbers the
// copies, and can load back those whose names are free here.
sendDialogs(key box)
{
    list taken;
    integer i;
    for (i = 0; i < llGetInventoryNumber(INVENTORY_SCRIPT); i += 1) taken += [llGetInventoryName(INVENTORY_SCRIPT, i)];
    for (i = llGetListLength(taken) + DIALOGS; i > 0; i -= 1) llGiveInventory(box, scriptOf("dialog"));
    llRegionSayTo(box, gPin, llDumpList2String(["dialogs", dialogsLacking()] + taken, "|"));
}

sendHud(key box, string builder)
{
    if (builder == scriptOf("hud"))
    {
        stop("Please give the script " + builder + ", which holds snl-hud, any other name. Then touch me again.");
        return;
    }
    llGiveInventory(box, gBox);
    llRemoteLoadScriptPin(box, scriptOf("hud"), gPin, TRUE, 0);
    llRegionSayTo(box, gPin, "hud");
}

// The copy may have been taken late, with scripts or a pairing in it.
strip()
{
    llLinksetDataReset();
    llSetText("", ZERO_VECTOR, 0.0);
    integer i = llGetInventoryNumber(INVENTORY_ALL);
    while (i > 0)
    {
        i -= 1;
        string name = llGetInventoryName(INVENTORY_ALL, i);
        if (name != llGetScriptName()) llRemoveInventory(name);
    }
}

default
{
    state_entry()
    {
        if (gIsHud) callRoll();
        else if (!llGetStartParameter()) llOwnerSay("Put a copy of this box inside it, add the other scripts, and touch it. It then builds itself.");
    }

    on_rez(integer parameter)
    {
        if (!parameter) llResetScript();
        gPin = parameter;
        state helper;
    }

    touch_start(integer count)
    {
        if (llDetectedKey(0) != llGetOwner()) return;
        if (gJob == "" || gJob == "ask") callRoll();
        else llOwnerSay("I am still building, and have " + (string)llGetObjectPrimCount(llGetKey()) + " prims so far.");
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number == ROLL_CALL) llMessageLinked(LINK_THIS, PRESENT, "build:" + (string)llGetFreeMemory(), (key)llGetScriptName());
        else if (number == PRESENT && gJob == "check" && (string)id != llGetScriptName() && llListFindList(gNames, [(string)id]) == -1)
        {
            gKinds += [llList2String(llParseString2List(text, [":"], []), 0)];
            gNames += [(string)id];
        }
    }

    run_time_permissions(integer granted)
    {
        if (gJob != "ask") return;
        if (!(granted & PERMISSION_CHANGE_LINKS))
        {
            stop("I can't build without permission to link. Touch me to be asked again.");
            return;
        }
        if (gIsHud) llOwnerSay("Building the HUD. That takes up to two minutes.");
        else if (scriptOf("hud") == "" && objectNamed(TRUE) == "") llOwnerSay("Building the board, with no HUD since snl-hud is not here. That takes up to a minute.");
        else llOwnerSay("Building the board. That takes up to a minute.");
        gPin = -300000000 - 2 * (integer)llFrand(8000000.0);
        llSetRemoteScriptAccessPin(gPin);
        gListen = llListen(gPin, "", NULL_KEY, "");
        next();
    }

    listen(integer channel, string name, key id, string text)
    {
        if (llGetOwnerKey(id) != llGetOwner()) return;
        if (text == "done")
        {
            if (gJob == "hud")
            {
                llRemoveInventory(scriptOf("hud"));
                integer at = llListFindList(gKinds, ["hud"]);
                gKinds = llListReplaceList(gKinds, [""], at, at);
            }
            else gCopied = TRUE;
            next();
        }
        else if (gJob == "prim") llCreateLink(id, TRUE);
        else if (gJob == "dialogs") sendDialogs(id);
        else sendHud(id, llDeleteSubString(text, 0, 5));
    }

    changed(integer change)
    {
        if ((change & CHANGED_LINK) && gJob == "prim" && llGetObjectPrimCount(llGetKey()) > gPrims) next();
    }

    timer()
    {
        if (gJob == "check") check();
        else stop("The build has stopped. The land must let you rez and have room for more prims, and the box inside me must hold snl-build. Touch me to go on.");
    }
}

// A box that the builder has rezzed.
state helper
{
    state_entry()
    {
        integer isPrim = gPin & 1;
        gPin -= isPrim;
        strip();
        if (isPrim) llSetObjectName("snl-piece");
        else
        {
            llSetRemoteScriptAccessPin(gPin);
            llListen(gPin, "", NULL_KEY, "");
            llSetTimerEvent(30.0);
        }
        llRegionSay(gPin, "ready|" + llGetScriptName());
        if (isPrim) llRemoveInventory(llGetScriptName());
    }

    listen(integer channel, string name, key id, string text)
    {
        if (llGetOwnerKey(id) != llGetOwner()) return;
        list fields = llParseString2List(text, ["|"], []);
        if (text == "hud" && llGetInventoryNumber(INVENTORY_SCRIPT) > 1)
        {
            llSetObjectName("SNL HUD");
            llRegionSayTo(id, gPin, "done");
            gIsHud = TRUE;
            state default;
        }
        if (llList2String(fields, 0) != "dialogs") return;
        llSleep(2.0);
        integer lacking = (integer)llList2String(fields, 1);
        integer i;
        for (i = 0; i < llGetInventoryNumber(INVENTORY_SCRIPT) && lacking > 0; i += 1)
        {
            name = llGetInventoryName(INVENTORY_SCRIPT, i);
            if (name != llGetScriptName() && llListFindList(fields, [name]) == -1)
            {
                llRemoteLoadScriptPin(id, name, gPin, TRUE, 0);
                lacking -= 1;
            }
        }
        llRegionSayTo(id, gPin, "done");
        // A box that has gone has no owner to check.
        llSleep(2.0);
        llDie();
    }

    timer()
    {
        llDie();
    }
}
