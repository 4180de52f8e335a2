// snl-bridge HUD, for players and gamerunners. It talks only to a board, and draws what the bridge
// sends: each child prim is a cell, which is a plate or a label. Only folding, the camera, Pause and
// the out-of-touch notice are its own. Wearing it grants nothing. See docs/protocol.md.

integer ROLL_CALL = 7655007;
integer PRESENT = 7655008;
integer HUD_CHANNEL = -7655002;
integer DISPLAY_CHANNEL = -7655003;

integer CELLS = 63;
integer NOTICE = 1;   // the label; its plate is cell 0
integer FOLD = 3;
integer PAUSE = 5;
integer CLOCK = 6;    // the first of the bridge's cells
float WIDTH = 0.75;
float HEIGHT = 0.258;

key gBoard = NULL_KEY;
list gBoards;         // those that answered the last search, and whether the wearer plays there
key gOther = NULL_KEY; // another board that has answered
integer gPings;
integer gSearching;
integer gPlays;
integer gChosen;      // the wearer picked this board
integer gMissed;
integer gNextPing;
string gState;
integer gOffered;     // a listen, while it is rezzed by a board and not yet worn

vector gCorner;
float gDrop;          // how far it sinks when folded
list gView;           // the words of the action, while the camera is held
list gPlaces;
list gActions;
list gKept;           // whether each cell stays when the HUD is folded
integer gFolded;
integer gDrawn;
integer gNotice;      // which of the phrases is shown in place of the game; 0 for none
list gPhrases = ["PAUSE", "Looking for a board.\nNone has answered yet.", "Waiting for the board…",
    "Out of touch with the bridge.\nThe game is on hold."];
float gCountdown;
list gAssets;         // the keys of the chime and of the pictures

integer gPrivate;
list gPauses = ["pause"];
list gWords;          // other lines to pass on, and the stops, as gist() has them

// What a line amounts to, whatever its case, width, spaces, brackets and smileys: "pause", or else
// its first word after a sign: "/" a command, "!" one of the stops, ":" an emote, "=" talk.
// A stop "*word" opens or ends a line, and "~word" is all of it. What an avatar wears may put a
// name in front. The ears, the HUD and the pose stand each have this function.
string gist(integer channel, string text, integer worn, list stops)
{
    if (llStringLength(text) > 90) text = llGetSubString(text, 0, 59) + "x" + llGetSubString(text, -29, -1);
    string form = "=";
    if (channel) form = "/";
    string first;
    string last;
    string only;          // the one word since the start, or since a speaker's name
    string word;
    integer opens = TRUE; // the next word is the first, or follows a colon or a quotation mark
    integer stopped;
    integer before;
    integer length = llStringLength(text);
    integer i;
    for (i = 0; i <= length; i += 1)
    {
        integer code = llOrd(text, i);
        if (code > 0xFF00 && code < 0xFF5F) code -= 0xFEE0;
        // 1 for a digit or a letter of an alphabet, 2 for Chinese, Japanese and Korean writing
        integer kind = (code > 47 && code < 58) || ((code | 32) > 96 && (code | 32) < 123) || (code > 0xBF && code < 0x2000);
        if ((code > 0x3040 && code < 0xD7A4) || (code > 0xFF65 && code < 0xFFA0)) kind = 2;
        if (kind != before && before)
        {
            last = word;
            word = llToLower(word);
            if (form == "/" && word == "me") form = ":";
            else
            {
                if (opens && (worn || first == ""))
                {
                    if (~llListFindList(gPauses, [word])) return "pause";
                    if (~llListFindList(stops, ["*" + word])) stopped = TRUE;
                }
                if (opens) only = word;
                else if (word != only) only = "";
                opens = worn && form == ":" && first == "";
                if (first == "") first = word;
                if (form == "/" && !worn) return form + first;
            }
            word = "";
        }
        if (kind) word += llChar(code);
        else if (code == 47 && last == "" && (i == 0 || llOrd(text, i + 1) > 64)) form = "/";
        else if (code && ~llSubStringIndex(":\"“„«「『", llChar(code))) opens = TRUE;
        before = kind;
    }
    word = llToLower(last);
    if ((word == only || last == llToUpper(last)) && ~llListFindList(gPauses, [word])) return "pause";
    if (stopped || ~llListFindList(stops, ["*" + word]) || ~llListFindList(stops, ["~" + only])) form = "!";
    return form + first;
}

write(integer cell, string text)
{
    llSetLinkPrimitiveParamsFast(cell + 2, [PRIM_TEXT, text, <1.0, 1.0, 1.0>, 1.0]);
}

// What is not to be seen goes off the screen, where it takes no clicks either.
place(integer cell)
{
    vector at = llList2Vector(gPlaces, cell);
    integer hidden = cell >= CLOCK && (gNotice || (gFolded && !llList2Integer(gKept, cell)));
    if (gOther == NULL_KEY && ~llListFindList(llList2List(gActions, cell - (cell > 0), cell), ["switch"])) hidden = TRUE;
    if (at == ZERO_VECTOR || hidden || (cell <= NOTICE && !gNotice)) at = <0.0, 0.0, 2.0>;
    else if (gFolded && !gNotice) at.z -= gDrop;
    llSetLinkPrimitiveParamsFast(cell + 2, [PRIM_POS_LOCAL, at]);
}

placeAll()
{
    integer cell;
    for (cell = 0; cell < CELLS; cell += 1) place(cell);
}

fold(integer folded)
{
    gFolded = folded;
    write(FOLD, llGetSubString("▼▲", gFolded, gFolded));
    placeAll();
}

// "view BACK UP AHEAD" holds the camera over the board, with the HUD out of its way. "" lets go.
view(string action)
{
    gView = llParseString2List(action, [" "], []);
    fold(action != "");
    llRequestPermissions(llGetOwner(), PERMISSION_CONTROL_CAMERA);
}

noteOther(key board)
{
    if (board == gOther) return;
    integer shows = board == NULL_KEY || gOther == NULL_KEY;
    gOther = board;
    if (shows) placeAll();
}

// CELL,KEPT,LAYER,X,Y,WIDTH,HEIGHT,COLOUR,WORDS,PICTURE,REPEATS (2),OFFSET (2).
// A label has no width, and WORDS is its text; a plate's is its action. CELL alone clears it.
draw(string spec)
{
    list fields = llParseStringKeepNulls(spec, [","], []);
    integer cell = (integer)spec;
    if (cell < 0 || cell >= CELLS) return;
    vector at = gCorner - <llList2Float(fields, 2) * 20.0, llList2Float(fields, 3), llList2Float(fields, 4)> / 1000.0;
    if (llGetListLength(fields) == 1) at = ZERO_VECTOR;
    vector size = <10.0, llList2Float(fields, 5), llList2Float(fields, 6)> / 1000.0;
    integer rgb = (integer)("0x" + llList2String(fields, 7));
    vector colour = <(float)(rgb / 65536), (float)(rgb / 256 % 256), (float)(rgb % 256)> / 255.0;
    string action = llUnescapeURL(llList2String(fields, 8));
    string text;
    float alpha = 1.0;
    if (size.y == 0.0)
    {
        size = <0.01, 0.01, 0.01>;
        text = action;
        action = "";
        alpha = 0.0;
    }
    key picture = (key)llList2String(gAssets, llList2Integer(fields, 9));
    if (llGetListLength(fields) < 14) picture = NULL_KEY;
    if (picture) colour = <1.0, 1.0, 1.0>;
    else picture = TEXTURE_BLANK;
    gPlaces = llListReplaceList(gPlaces, [at], cell, cell);
    gActions = llListReplaceList(gActions, [action], cell, cell);
    gKept = llListReplaceList(gKept, [llList2Integer(fields, 1)], cell, cell);
    llSetLinkPrimitiveParamsFast(cell + 2, [PRIM_SIZE, size, PRIM_COLOR, ALL_SIDES, colour, alpha, PRIM_TEXT, text, colour, 1.0,
        PRIM_TEXTURE, ALL_SIDES, picture, <llList2Float(fields, 10), llList2Float(fields, 11), 0.0>,
        <llList2Float(fields, 12), llList2Float(fields, 13), 0.0>, 0.0]);
    place(cell);
}

showNotice()
{
    integer was = gNotice;
    gNotice = 0;
    if (gBoard == NULL_KEY) gNotice = 1;
    else if (gState == "down") gNotice = 3;
    else if (!gDrawn) gNotice = 2;
    if (gNotice == was) return;
    write(NOTICE, llList2String(gPhrases, gNotice));
    if (!gNotice || !was) placeAll();
}

// Every prim becomes a small, clear box inside the root.
wipe()
{
    llSetLinkPrimitiveParamsFast(LINK_SET, [PRIM_SIZE, <0.01, 0.01, 0.01>, PRIM_ROT_LOCAL, ZERO_ROTATION,
        PRIM_TEXTURE, ALL_SIDES, TEXTURE_BLANK, <1.0, 1.0, 0.0>, ZERO_VECTOR, 0.0,
        PRIM_COLOR, ALL_SIDES, <1.0, 1.0, 1.0>, 0.0, PRIM_FULLBRIGHT, ALL_SIDES, TRUE, PRIM_TEXT, "", ZERO_VECTOR, 0.0]);
    llSetLinkPrimitiveParamsFast(LINK_ALL_CHILDREN, [PRIM_POS_LOCAL, ZERO_VECTOR]);
}

drawOwn()
{
    wipe();
    gPlaces = [];
    gActions = [];
    gKept = [];
    integer i;
    for (i = 0; i < CELLS; i += 1)
    {
        gPlaces += [ZERO_VECTOR];
        gActions += [""];
        gKept += [0];
    }
    list own = ["0,1,1,220,84,440,74,5A1A22,hud 2", "1,1,0,220,119,0,0,FFFFFF,",
        "2,1,1,19,22,38,44,34386B,fold", "3,1,0,19,47,0,0,FFFFFF,", "4,1,1,87,22,92,44,B3261E,pause", "5,1,0,87,47,0,0,FFFFFF,"];
    for (i = 0; i < CLOCK; i += 1) draw(llList2String(own, i));
    write(FOLD, llGetSubString("▼▲", gFolded, gFolded));
    write(PAUSE, llList2String(gPhrases, 0));
    gDrawn = FALSE;
    gNotice = 0;
    gCountdown = 0.0;
    showNotice();
}

tell(string text)
{
    llRegionSayTo(gBoard, HUD_CHANNEL, text);
}

bind(key board)
{
    if (gBoard != NULL_KEY && gBoard != board) tell("ping|off");
    if (gView != []) view("");
    gOther = NULL_KEY;
    gPings = 0;
    gBoard = board;
    gMissed = 0;
    gPlays = FALSE;
    gState = "";
    if (gDrawn) drawOwn();
    else showNotice();
    if (board) tell("ping|new");
}

search()
{
    gBoards = [];
    gSearching = TRUE;
    llRegionSay(HUD_CHANNEL, "ping|");
    llSetTimerEvent(1.0);
}

float distance(key id)
{
    return llVecDist(llGetPos(), llList2Vector(llGetObjectDetails(id, [OBJECT_POS]), 0));
}

// The board where the wearer plays, or else the nearest; but another, if they have one already.
choose()
{
    key best = NULL_KEY;
    float least = 1000000.0;
    integer i;
    for (i = 0; i < llGetListLength(gBoards); i += 2)
    {
        key board = llList2Key(gBoards, i);
        float cost = distance(board) - 10000.0 * llList2Integer(gBoards, i + 1) + 100000.0 * (board == gBoard);
        if (cost < least)
        {
            least = cost;
            best = board;
        }
    }
    gSearching = FALSE;
    gChosen = gBoard != NULL_KEY;
    bind(best);
}

// Not at once, or a crowd of HUDs would fill the board's queue of events.
pingSoon()
{
    gNextPing = 0;
    llSetTimerEvent(0.2 + llFrand(1.5));
}

start()
{
    llListenRemove(gOffered);
    gOffered = 0;
    integer point = llGetAttached();
    if (point < ATTACH_HUD_CENTER_2 || point > ATTACH_HUD_BOTTOM_RIGHT)
    {
        wipe();
        llSetLinkPrimitiveParamsFast(LINK_THIS, [PRIM_SIZE, <0.3, 0.3, 0.3>, PRIM_COLOR, ALL_SIDES, <0.2, 0.22, 0.45>, 1.0,
            PRIM_TEXT, llGetObjectName(), <1.0, 1.0, 1.0>, 1.0]);
        if (point) llOwnerSay("This is a HUD. Detach it, right-click it in your inventory, and choose Attach To HUD, then Bottom.");
        return;
    }
    integer lacking = CELLS + 1 - llGetNumberOfPrims();
    if (lacking > 0) llOwnerSay("The HUD lacks " + (string)lacking + " prims, so it can't show everything.");
    // The points run Center 2, Top Right, Top, Top Left, Center, Bottom Left, Bottom, Bottom Right.
    point -= ATTACH_HUD_CENTER_2;
    // From each it goes between a viewer's chat and its dialogs, and above the toolbar.
    integer row = (integer)llGetSubString("10001222", point, point);
    gCorner = <0.0, llList2Float([-0.5, 0.455, WIDTH + 0.5], (integer)llGetSubString("12101012", point, point)),
        llList2Float([-0.05, HEIGHT - 0.455, HEIGHT + 0.045], row)>;
    gDrop = (HEIGHT - 0.044) * (row > 0);
    list kept = llParseString2List(llLinksetDataRead("snl.phrases"), ["|"], []);
    if (llGetListLength(kept) == 4) gPhrases = kept;
    drawOwn();
    llListen(DISPLAY_CHANNEL, "", NULL_KEY, "");
    llListen(HUD_CHANNEL, "", NULL_KEY, "");
    llListen(0, "", NULL_KEY, "");
    if (gBoard) bind(gBoard);
    pingSoon();
}

// Beyond the board's earshot, the wearer's PAUSE, stop and a few command words go on to it, and no more.
overhear(integer channel, key id, string text)
{
    if (llGetOwnerKey(id) != llGetOwner() || gBoard == NULL_KEY) return;
    if (id != llGetOwner() && !llList2Integer(llGetObjectDetails(id, [OBJECT_ATTACHED_POINT]), 0)) return;
    if (distance(gBoard) < (float)llGetEnv("chat_range") - 1.0) return;
    text = gist(channel, llStringTrim(text, STRING_TRIM), id != llGetOwner(), gWords);
    if (text == "pause") tell("heard|pause");
    else if (llOrd(text, 0) == 33) tell("heard|!");
    else if (id == llGetOwner() && llListFindList(gWords, [text]) != -1) tell("heard|" + llDeleteSubString(text, 0, 0));
}

countDown()
{
    integer left = llCeil(gCountdown - llGetTime());
    if (gCountdown > 0.0 && left > 0) write(CLOCK, (string)left);
    else
    {
        write(CLOCK, "");
        gCountdown = 0.0;
    }
}

display(list fields)
{
    string word = llList2String(fields, 0);
    string first = llList2String(fields, 1);
    integer i;
    if (word == "share")
    {
        llListenRemove(gPrivate);
        gPrivate = 0;
        if ((integer)first) gPrivate = llListen((integer)first, "", llGetOwner(), "");
        gPauses = ["pause"] + llParseString2List(llList2String(fields, 2), [","], []);
        gWords = llParseString2List(llList2String(fields, 3), [","], []);
        gAssets = llDeleteSubList(fields, 0, 3);
    }
    // The rest is for those who are listed, or after a "*", for all but them.
    else if ((llOrd(first, 0) == 42) == (llSubStringIndex(first, llGetSubString((string)llGetOwner(), 0, 7)) != -1)) return;
    else if (word == "again")
    {
        gDrawn = FALSE;
        showNotice();
        pingSoon();
    }
    else if (word == "draw")
    {
        for (i = 2; i < llGetListLength(fields); i += 1) draw(llList2String(fields, i));
    }
    else if (word == "phrases")
    {
        // This ends the first picture, which is shown only when it is whole.
        gPhrases = [];
        for (i = 2; i < 6; i += 1) gPhrases += [llUnescapeURL(llList2String(fields, i))];
        llLinksetDataWrite("snl.phrases", llDumpList2String(gPhrases, "|"));
        write(PAUSE, llList2String(gPhrases, 0));
        gDrawn = TRUE;
        showNotice();
    }
    else if (word == "clock")
    {
        llResetTime();
        gCountdown = (float)llList2String(fields, 2);
        countDown();
        if (gCountdown > 0.0) llSetTimerEvent(1.0);
    }
    else if (word == "chime")
    {
        key sound = (key)llList2String(gAssets, 0);
        if (sound) llPlaySound(sound, 0.7);
    }
}

hearBoard(key id, list fields)
{
    string word = llList2String(fields, 0);
    string value = llList2String(fields, 1);
    integer works = value == "ok" || value == "down";
    if (word == "wear" && gOffered && llGetOwnerKey(id) == llGetOwner())
    {
        gBoard = id;
        if (llGetAgentSize((key)value) == ZERO_VECTOR) llDie();
        else llRequestPermissions((key)value, PERMISSION_ATTACH);
        llSetTimerEvent(30.0);
    }
    else if (word == "new" && id != gBoard && gState != "" && !gPlays && !gChosen)
    {
        // The wearer has joined at another board.
        if (llSubStringIndex(value, llGetSubString((string)llGetOwner(), 0, 7)) != -1) bind(id);
    }
    else if (word != "board") return;
    else if (gSearching)
    {
        if (works && llGetListLength(gBoards) < 32) gBoards += [id, llList2String(fields, 2) == "1"];
    }
    else if (id != gBoard)
    {
        if (works) noteOther(id);
        else if (id == gOther) noteOther(NULL_KEY);
    }
    else if (!works) bind(NULL_KEY);
    else
    {
        gMissed = 0;
        gState = value;
        gPlays = llList2String(fields, 2) == "1";
        // A board that had lost track of this HUD has told the bridge that it was gone.
        if (value == "ok" && (!gDrawn || llList2String(fields, 3) == "0")) tell("do|hud 2");
        showNotice();
    }
}

default
{
    state_entry()
    {
        // As one prim it is a box that waits to be built into a HUD.
        if (llGetAttached() || llGetObjectPrimCount(llGetKey()) > 1) start();
    }

    on_rez(integer ticket)
    {
        if (!ticket || llGetAttached()) llResetScript();
        wipe();
        gBoard = NULL_KEY;
        gOffered = llListen(HUD_CHANNEL, "", NULL_KEY, "");
        llRegionSay(HUD_CHANNEL, "rezzed|" + (string)ticket);
        llSetTimerEvent(8.0);
    }

    run_time_permissions(integer granted)
    {
        if (granted & PERMISSION_CONTROL_CAMERA)
        {
            llClearCameraParams();
            if (gView == []) return;
            list board = llGetObjectDetails(gBoard, [OBJECT_POS, OBJECT_ROT]);
            vector at = llList2Vector(board, 0);
            rotation turn = llList2Rot(board, 1);
            llSetCameraParams([CAMERA_ACTIVE, TRUE, CAMERA_POSITION_LOCKED, TRUE, CAMERA_FOCUS_LOCKED, TRUE,
                CAMERA_POSITION, at + <0.0, -(float)llList2String(gView, 1), (float)llList2String(gView, 2)> * turn,
                CAMERA_FOCUS, at + <0.0, (float)llList2String(gView, 3), 0.0> * turn]);
        }
        else if (granted & PERMISSION_ATTACH) llAttachToAvatarTemp(ATTACH_HUD_BOTTOM);
        else if (gOffered)
        {
            tell("unworn|refused");
            llDie();
        }
    }

    attach(key wearer)
    {
        if (wearer == NULL_KEY) return;
        if (gOffered) start();
        else llResetScript();
    }

    changed(integer change)
    {
        if ((change & (CHANGED_LINK | CHANGED_REGION)) && !gOffered) llResetScript();
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number == ROLL_CALL) llMessageLinked(LINK_THIS, PRESENT, "hud:" + (string)llGetFreeMemory(), (key)llGetScriptName());
    }

    touch_start(integer count)
    {
        integer cell = llDetectedLinkNumber(0) - 2;
        if (llDetectedKey(0) != llGetOwner() || cell < 0) return;
        string action = llList2String(gActions, cell);
        if (action == "") return;
        if (action == "fold") fold(!gFolded);
        else if (llSubStringIndex(action, "view ") == 0)
        {
            if (gView != []) action = "";
            view(action);
        }
        else if (gBoard == NULL_KEY || action == "switch") search();
        else tell("do|" + action);
    }

    listen(integer channel, string name, key id, string text)
    {
        if (channel == HUD_CHANNEL) hearBoard(id, llParseStringKeepNulls(llGetSubString(text, 0, 399), ["|"], []));
        else if (channel != DISPLAY_CHANNEL) overhear(channel, id, text);
        else if (id == gBoard) display(llParseStringKeepNulls(text, ["|"], []));
    }

    timer()
    {
        if (gOffered)
        {
            if (gBoard) tell("unworn|lapsed");
            llDie();
            return;
        }
        if (gCountdown > 0.0) countDown();
        if (gCountdown == 0.0) llSetTimerEvent(4.0 + llFrand(2.0));
        if (gSearching) choose();
        else if (llGetUnixTime() >= gNextPing)
        {
            gNextPing = llGetUnixTime() + 4;
            gMissed += 1;
            if (gMissed > 3 || llGetObjectDetails(gBoard, [OBJECT_POS]) == [])
            {
                bind(NULL_KEY);
                search();
                return;
            }
            if (gPings % 6) tell("ping|on");
            else
            {
                // Every board answers this one.
                if (llGetObjectDetails(gOther, [OBJECT_POS]) == []) noteOther(NULL_KEY);
                llRegionSay(HUD_CHANNEL, "ping|");
            }
            gPings += 1;
        }
    }
}
