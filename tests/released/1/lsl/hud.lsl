// snl-bridge gamerunner's HUD. Link 24 plain prims, put this in the root, and wear it as a HUD.
// It talks only to a board, which sends its buttons and its text. Wearing it grants nothing:
// the bridge decides who is a gamerunner.

integer HUD_CHANNEL = -7655002;
integer PANELS = 4;
integer BUTTONS = 19;
integer COLUMNS = 4;
float WIDTH = 0.112;
float HEIGHT = 0.042;
float LINE = 0.02;

key gBoard = NULL_KEY;
list gBoards;     // those that answered the last search
integer gSearching;
integer gMissed;
string gState;
string gStatus;
list gActions;

float distance(key board)
{
    return llVecDist(llGetPos(), llList2Vector(llGetObjectDetails(board, [OBJECT_POS]), 0));
}

// Buttons come first, so that a HUD that lacks prims can still run a game.
label(integer link, string text)
{
    if (link <= llGetNumberOfPrims()) llSetLinkPrimitiveParamsFast(link, [PRIM_TEXT, text, <1.0, 1.0, 1.0>, 1.0]);
}

// Floating text rises from a prim's centre by its own thickness, so each prim is a thin plate
// turned to face the wearer.
list plate(float width, float height, vector colour, float alpha)
{
    return [PRIM_SIZE, <height, width, 0.01>, PRIM_TEXTURE, ALL_SIDES, TEXTURE_BLANK, <1.0, 1.0, 0.0>, ZERO_VECTOR, 0.0,
        PRIM_COLOR, ALL_SIDES, colour, alpha, PRIM_FULLBRIGHT, ALL_SIDES, TRUE, PRIM_TEXT, "", ZERO_VECTOR, 0.0];
}

layOut()
{
    integer prims = llGetNumberOfPrims();
    integer lacking = 1 + BUTTONS + PANELS - prims;
    if (lacking > 0) llOwnerSay("The HUD lacks " + (string)lacking + " prims. Link that many more plain prims to it.");
    llSetLinkPrimitiveParamsFast(LINK_THIS, plate(COLUMNS * WIDTH, 0.01, <0.1, 0.1, 0.2>, 1.0));
    if (llGetAttached()) llSetLinkPrimitiveParamsFast(LINK_THIS, [PRIM_ROT_LOCAL, llEuler2Rot(<0.0, -PI_BY_TWO, 0.0>)]);
    integer i;
    for (i = 0; i < BUTTONS + PANELS && i + 2 <= prims; i += 1)
    {
        // In the root's turned frame, x is up the screen and y is to the left.
        vector at = <-HEIGHT * (i / COLUMNS + 0.7), WIDTH * ((COLUMNS - 1) / 2.0 - i % COLUMNS), 0.0>;
        list look = plate(WIDTH - 0.006, HEIGHT - 0.006, <0.2, 0.22, 0.45>, 1.0);
        if (i >= BUTTONS)
        {
            at = <-HEIGHT * 5.4 - LINE * 5 * (i - BUTTONS + 1), 0.0, 0.0>;
            look = plate(0.01, 0.01, ZERO_VECTOR, 0.0);
        }
        llSetLinkPrimitiveParamsFast(i + 2, look + [PRIM_POS_LOCAL, at, PRIM_ROT_LOCAL, ZERO_ROTATION]);
    }
}

showStatus()
{
    string text = gStatus + "\nBridge: connected";
    if (gBoard == NULL_KEY) text = "Looking for a board. Touch to look again.";
    else if (gState != "ok") text = gStatus + "\nBridge: NOT REACHABLE";
    llSetText(text, <1.0, 1.0, 1.0>, 1.0);
}

bind(key board)
{
    gBoard = board;
    gMissed = 0;
    gStatus = "";
    gActions = [];
    integer link;
    for (link = 2; link < 2 + BUTTONS + PANELS; link += 1) label(link, "");
    if (board) llRegionSayTo(board, HUD_CHANNEL, "do|hud");
    showStatus();
}

search()
{
    gBoards = [];
    gSearching = TRUE;
    llRegionSay(HUD_CHANNEL, "ping|");
    llSetTimerEvent(1.0);
}

// The nearest board; or, when the wearer asks for another, the nearest but the present one.
choose()
{
    key best = NULL_KEY;
    integer i;
    for (i = 0; i < llGetListLength(gBoards); i += 1)
    {
        key board = llList2Key(gBoards, i);
        if (board != gBoard && (best == NULL_KEY || distance(board) < distance(best))) best = board;
    }
    if (best == NULL_KEY && gBoards != []) best = gBoard;
    gState = "ok";
    bind(best);
}

setButtons(list fields)
{
    gActions = [];
    integer i;
    for (i = 0; i < BUTTONS; i += 1)
    {
        label(i + 2, llUnescapeURL(llList2String(fields, 1 + 2 * i)));
        gActions += [llUnescapeURL(llList2String(fields, 2 + 2 * i))];
    }
}

default
{
    state_entry()
    {
        layOut();
        showStatus();
        if (!llGetAttached()) return;
        llListen(HUD_CHANNEL, "", NULL_KEY, "");
        search();
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    attach(key wearer)
    {
        if (wearer) llResetScript();
    }

    changed(integer change)
    {
        if (change & (CHANGED_LINK | CHANGED_REGION | CHANGED_OWNER)) llResetScript();
    }

    touch_start(integer count)
    {
        if (llDetectedKey(0) != llGetOwner() || !llGetAttached()) return;
        integer link = llDetectedLinkNumber(0);
        string action;
        if (link >= 2) action = llList2String(gActions, link - 2);
        if (gBoard == NULL_KEY || action == "switch") search();
        else if (action != "") llRegionSayTo(gBoard, HUD_CHANNEL, "do|" + action);
        else if (link < 2) llRegionSayTo(gBoard, HUD_CHANNEL, "do|gr");
    }

    listen(integer channel, string name, key id, string text)
    {
        list fields = llParseStringKeepNulls(text, ["|"], []);
        string word = llList2String(fields, 0);
        string value = llList2String(fields, 1);
        if (word == "board" && gSearching && (value == "ok" || value == "down") && llGetListLength(gBoards) < 32) gBoards += [id];
        if (id != gBoard) return;
        gMissed = 0;
        if (word == "board")
        {
            // A board that was out of touch, or a bridge that was restarted, may have forgotten us.
            if (value == "ok" && (gState != "ok" || gActions == [])) llRegionSayTo(gBoard, HUD_CHANNEL, "do|hud");
            gState = value;
            if (value != "ok" && value != "down") bind(NULL_KEY);
        }
        else if (word == "status") gStatus = llUnescapeURL(value);
        else if (word == "buttons") setButtons(fields);
        else if (word == "panel" && (integer)value < PANELS) label(2 + BUTTONS + (integer)value, llUnescapeURL(llList2String(fields, 2)));
        showStatus();
    }

    timer()
    {
        llSetTimerEvent(5.0);
        if (gSearching)
        {
            gSearching = FALSE;
            choose();
        }
        else if (gBoard == NULL_KEY || gMissed >= 3)
        {
            gBoard = NULL_KEY;
            search();
        }
        else
        {
            gMissed += 1;
            llRegionSayTo(gBoard, HUD_CHANNEL, "ping|");
        }
    }
}
