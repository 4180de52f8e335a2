// snl-bridge poses: animates those who stand in their place on the board, each with their own part
// of the pose that they agreed to, while the game is not paused and the bridge is in touch.
// A script has one avatar's permission at a time. A sitter's comes unasked, so it takes them in turn.

integer KEPT = 7655000;
integer EVENT = 7655001;
integer PAUSE = 7655002;
integer STATE = 7655006;
integer ROLL_CALL = 7655007;
integer PRESENT = 7655008;
integer WAKE = 7655009;
integer PLACED = 7655030;
integer FURNITURE = 7655100;
integer FURNITURE_CHANNEL = -7655100;

integer MAX_WORDS = 40;
string LEAVING = "-";

list gLatest;     // avatar, the board that had their latest word, its time, "ANIMATION|AGAIN" or ""
list gPlaced;     // avatars
list gStanding;   // avatar, "=" and the animation that plays over "stand" or LEAVING, when that is due again or 0
integer gPaused = TRUE;

// Something in the contents would be played in place of a built-in animation of its name.
integer canPlay(string animation, integer builtIn)
{
    if (builtIn) return llGetInventoryType(animation) != INVENTORY_ANIMATION;
    return llGetInventoryType(animation) == INVENTORY_ANIMATION;
}

// So that a reset can still stop what plays.
keep()
{
    llLinksetDataWrite("snl.standing", llDumpList2String(gStanding, "|"));
}

integer isSeated(key avatar)
{
    return llList2Key(llGetObjectDetails(avatar, [OBJECT_ROOT]), 0) == llGetKey();
}

integer mayAnimate(key avatar)
{
    return llGetPermissionsKey() == avatar && (llGetPermissions() & PERMISSION_TRIGGER_ANIMATION);
}

// Their animation, escaped, and the seconds until a built-in one must start again. Empty for none.
list partOf(string avatar)
{
    integer at = llListFindList(gLatest, [avatar]);
    if (gPaused || at == -1 || llListFindList(gPlaced, [avatar]) == -1) return [];
    list part = llParseString2List(llList2String(gLatest, at + 3), ["|"], []);
    if (part == [] || !canPlay(llUnescapeURL(llList2String(part, 0)), (float)llList2String(part, 1) > 0.0)) return [];
    return part;
}

// Changes what lies under the pose. With nothing there, joints would freeze as they are.
swap(key avatar, string old, string new)
{
    if (canPlay(new, TRUE)) llStartAnimation(new);
    else llUnSit(avatar);
    llStopAnimation(old);
}

// Brings one avatar up to date. FALSE if it has had to ask for their permission first.
integer serve(string avatar)
{
    integer at = llListFindList(gStanding, [avatar]);
    string old;
    float due;
    if (at != -1)
    {
        old = llList2String(gStanding, at + 1);
        due = (float)llList2String(gStanding, at + 2);
    }
    list part = partOf(avatar);
    string new = "=" + llList2String(part, 0);
    if (llListFindList(gPlaced, [avatar]) == -1) new = LEAVING;
    // A viewer stops a seat's animations when its avatar gets up.
    if (!isSeated((key)avatar)) new = "";
    else if (new == old && (due == 0.0 || llGetTime() < due)) return TRUE;
    else if (!mayAnimate((key)avatar))
    {
        llRequestPermissions((key)avatar, PERMISSION_TRIGGER_ANIMATION);
        return FALSE;
    }
    else
    {
        if (llStringLength(old) > 1) llStopAnimation(llUnescapeURL(llDeleteSubString(old, 0, 0)));
        if (at == -1) swap((key)avatar, "sit", "stand");
        if (part != []) llStartAnimation(llUnescapeURL(llList2String(part, 0)));
        if (new == LEAVING && old == LEAVING)
        {
            swap((key)avatar, "stand", "sit");
            new = "";
        }
    }
    if (at != -1) gStanding = llDeleteSubList(gStanding, at, at + 2);
    due = (float)llList2String(part, 1);
    // One who is just being stood up would be left sitting on air, so "sit" waits a moment.
    if (new == LEAVING) due = 0.5;
    if (due > 0.0) due += llGetTime();
    if (new != "") gStanding += [avatar, new, due];
    if (new != old) keep();
    return TRUE;
}

update()
{
    list avatars = llList2ListStrided(gStanding, 0, -1, 3);
    // A float loses its fractions over months.
    if (avatars == []) llResetTime();
    integer i;
    for (i = 0; i < llGetListLength(gPlaced); i += 1)
    {
        if (llListFindList(avatars, llList2List(gPlaced, i, i)) == -1) avatars += llList2List(gPlaced, i, i);
    }
    llSetTimerEvent(0.2 * (avatars != []));
    for (i = 0; i < llGetListLength(avatars); i += 1)
    {
        if (!serve(llList2String(avatars, i))) return;
    }
}

// Where two boards speak of one avatar, the one that had their later word is obeyed.
note(string avatar, string board, integer since, string part)
{
    integer at = llListFindList(gLatest, [avatar]);
    if (at != -1)
    {
        if (since < llList2Integer(gLatest, at + 2))
        {
            if (board != llList2String(gLatest, at + 1)) return;
            since = llList2Integer(gLatest, at + 2);
        }
        gLatest = llDeleteSubList(gLatest, at, at + 3);
    }
    gLatest = llList2List([avatar, board, since, part] + gLatest, 0, 4 * MAX_WORDS - 1);
}

// Their own PAUSE or stop outdates their yes here and now, as a resume may already be on its way.
halt(string avatar)
{
    integer at = llListFindList(gLatest, [avatar]);
    if (at != -1 && llList2String(gLatest, at + 3) != "") note(avatar, "", llList2Integer(gLatest, at + 2) + 1, "");
}

// A furniture message of docs/protocol.md. Another board's can only end a pose here.
hear(string board, string text)
{
    list fields = llParseStringKeepNulls(text, ["|"], []);
    string word = llList2String(fields, 0);
    string avatar = llList2String(fields, 1);
    if (word == "end") note(avatar, board, (integer)llList2String(fields, 3), "");
    else if (word == "play")
    {
        string part;
        string animation = llList2String(fields, 7);
        string again = llList2String(fields, 8);
        if (board == "here" && animation != "")
        {
            part = animation + "|" + again;
            if (!canPlay(llUnescapeURL(animation), (float)again > 0.0)) llRegionSayTo((key)avatar, 0, llUnescapeURL(llList2String(fields, 6)));
        }
        note(avatar, board, (integer)llList2String(fields, 5), part);
    }
    else if (board != "here") return;
    else if (word == "pause" || word == "resume") gPaused = word == "pause";
    else if (word == "clear")
    {
        integer at;
        for (at = 3; at < llGetListLength(gLatest); at += 4) gLatest = llListReplaceList(gLatest, [""], at, at);
    }
}

default
{
    state_entry()
    {
        gStanding = llParseString2List(llLinksetDataRead("snl.standing"), ["|"], []);
        // Those times were another clock's.
        integer at;
        for (at = 2; at < llGetListLength(gStanding); at += 3) gStanding = llListReplaceList(gStanding, [0.5], at, at);
        llListen(FURNITURE_CHANNEL, "", NULL_KEY, "");
        llMessageLinked(LINK_THIS, WAKE, "", NULL_KEY);
        update();
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    listen(integer channel, string name, key id, string text)
    {
        if (llGetOwnerKey(id) != llGetOwner() || id == llGetOwner()) return;
        hear((string)id, text);
        update();
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number == FURNITURE) hear("here", text);
        else if (number == PLACED) gPlaced = llParseString2List(text, ["|"], []);
        else if (number == PAUSE)
        {
            gPaused = TRUE;
            halt((string)id);
        }
        else if ((number == KEPT || number == EVENT) && llGetSubString(text, -5, -1) == "|stop") halt((string)id);
        else if (number == STATE && (string)id != "ok") gPaused = TRUE;
        else
        {
            if (number == ROLL_CALL) llMessageLinked(LINK_THIS, PRESENT, "poses:" + (string)llGetFreeMemory(), (key)llGetScriptName());
            return;
        }
        update();
    }

    run_time_permissions(integer granted)
    {
        if (granted) update();
    }

    timer()
    {
        update();
    }
}
