// snl-bridge pose stand: one seat. It animates its sitter only while they are in a pose that
// they agreed to, the game is not paused, and they have given permission.
// It plays the animation named after the pose, or after its kind, or the only one that it holds.
// In AVsitter furniture it animates nobody itself, and asks AVsitter for the pose by name.

integer FURNITURE = 7655100;
integer FURNITURE_CHANNEL = -7655100;

integer AVSITTER_PLAY = 90000;
integer AVSITTER_READY = 90070;
integer AVSITTER_GOODBYE = 90065;
string AVSITTER_REST = "Rest";

list gPoses;      // avatar, board, what to play
list gPaused;     // boards
list gSitters;    // avatar, what is playing

integer inAvsitter()
{
    return llGetInventoryType("[AV]sitA") == INVENTORY_SCRIPT;
}

string animationFor(string name, string kind)
{
    if (inAvsitter()) return name;
    integer count = llGetInventoryNumber(INVENTORY_ANIMATION);
    string found;
    integer i;
    for (i = 0; i < count; i += 1)
    {
        string held = llGetInventoryName(INVENTORY_ANIMATION, i);
        if (llToLower(held) == llToLower(name)) return held;
        if (llToLower(held) == llToLower(kind) || count == 1) found = held;
    }
    return found;
}

// FALSE if it may not, yet.
integer play(key sitter, string old, string animation)
{
    if (inAvsitter())
    {
        if (animation == "") animation = AVSITTER_REST;
        llMessageLinked(LINK_SET, AVSITTER_PLAY, animation, sitter);
        return TRUE;
    }
    if (llGetPermissionsKey() != sitter || !(llGetPermissions() & PERMISSION_TRIGGER_ANIMATION)) return FALSE;
    if (old != "") llStopAnimation(old);
    if (animation == "") return TRUE;
    llStopAnimation("sit"); // It would show through an animation of no higher priority.
    llStartAnimation(animation);
    return TRUE;
}

update()
{
    integer i;
    for (i = 0; i < llGetListLength(gSitters); i += 2)
    {
        string sitter = llList2String(gSitters, i);
        string due = "";
        integer at = llListFindList(gPoses, [sitter]);
        if (at != -1 && llListFindList(gPaused, [llList2String(gPoses, at + 1)]) == -1) due = llList2String(gPoses, at + 2);
        if (due != llList2String(gSitters, i + 1))
        {
            if (play((key)sitter, llList2String(gSitters, i + 1), due)) gSitters = llListReplaceList(gSitters, [due], i + 1, i + 1);
        }
    }
}

forget(string avatarOrBoard, integer column)
{
    integer at = llListFindList(gPoses, [avatarOrBoard]);
    while (at != -1)
    {
        gPoses = llDeleteSubList(gPoses, at - column, at - column + 2);
        at = llListFindList(gPoses, [avatarOrBoard]);
    }
}

hear(string board, string text)
{
    list fields = llParseStringKeepNulls(text, ["|"], []);
    string word = llList2String(fields, 0);
    if (word == "pause" || word == "resume")
    {
        integer at = llListFindList(gPaused, [board]);
        if (at != -1) gPaused = llDeleteSubList(gPaused, at, at);
        if (word == "pause") gPaused = llList2List([board] + gPaused, 0, 15);
    }
    else if (word == "clear") forget(board, 1);
    else if (word == "pose" || word == "end")
    {
        list avatars = llParseString2List(llList2String(fields, 1), [","], []);
        string animation = animationFor(llUnescapeURL(llList2String(fields, 3)), llUnescapeURL(llList2String(fields, 4)));
        integer i;
        for (i = 0; i < llGetListLength(avatars); i += 1)
        {
            forget(llList2String(avatars, i), 0);
            if (word == "pose") gPoses = llList2List([llList2String(avatars, i), board, animation] + gPoses, 0, 119);
        }
    }
    llSetTimerEvent(2.0);
    update();
}

default
{
    state_entry()
    {
        if (!inAvsitter()) llSitTarget(<0.0, 0.0, 1.0>, ZERO_ROTATION);
        llListen(FURNITURE_CHANNEL, "", NULL_KEY, "");
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    changed(integer change)
    {
        if (!(change & CHANGED_LINK) || inAvsitter()) return;
        key sitter = llAvatarOnSitTarget();
        key before = (key)llList2String(gSitters, 0);
        if (sitter == before) return;
        if (llGetAgentSize(before) != ZERO_VECTOR) play(before, llList2String(gSitters, 1), "");
        gSitters = [];
        if (sitter == NULL_KEY) return;
        gSitters = [(string)sitter, ""];
        llRequestPermissions(sitter, PERMISSION_TRIGGER_ANIMATION);
    }

    // A board that has been taken away can't say that its poses are over.
    timer()
    {
        integer i = llGetListLength(gPoses);
        while (i > 0)
        {
            i -= 3;
            if (llGetObjectDetails((key)llList2String(gPoses, i + 1), [OBJECT_POS]) == []) gPoses = llDeleteSubList(gPoses, i, i + 2);
        }
        if (gPoses == []) llSetTimerEvent(0.0);
        update();
    }

    run_time_permissions(integer granted)
    {
        update();
    }

    // A stand obeys only its own owner's boards, and not the owner's typing.
    listen(integer channel, string name, key id, string text)
    {
        if (llGetOwnerKey(id) == llGetOwner() && id != llGetOwner()) hear((string)id, text);
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number == FURNITURE) hear((string)llGetLinkKey(sender), text);
        else if (number == AVSITTER_READY || number == AVSITTER_GOODBYE)
        {
            integer at = llListFindList(gSitters, [(string)id]);
            if (at != -1) gSitters = llDeleteSubList(gSitters, at, at + 1);
            if (number == AVSITTER_READY) gSitters += [(string)id, ""];
            update();
        }
    }
}
