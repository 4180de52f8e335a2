// snl-bridge pose stand: one seat. It animates its sitter only while they are in a pose that
// they agreed to, the game is not paused, and they have given permission.
// It plays the animation named after the pose, or after its kind, or the only one that it holds.

integer FURNITURE = 7655100;
integer FURNITURE_CHANNEL = -7655100;

list gPoses;      // avatar, board, animation
list gPaused;     // boards
key gSitter = NULL_KEY;
string gPlaying;

string animationFor(string name, string kind)
{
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

integer mayAnimate()
{
    return gSitter != NULL_KEY && llGetPermissionsKey() == gSitter && (llGetPermissions() & PERMISSION_TRIGGER_ANIMATION) != 0;
}

play(string animation)
{
    if (animation == gPlaying || !mayAnimate()) return;
    if (gPlaying != "") llStopAnimation(gPlaying);
    gPlaying = animation;
    if (animation != "") llStartAnimation(animation);
}

update()
{
    integer at = llListFindList(gPoses, [(string)gSitter]);
    if (at == -1 || llListFindList(gPaused, [llList2String(gPoses, at + 1)]) != -1) play("");
    else play(llList2String(gPoses, at + 2));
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
    update();
}

default
{
    state_entry()
    {
        llSitTarget(<0.0, 0.0, 1.0>, ZERO_ROTATION);
        llListen(FURNITURE_CHANNEL, "", NULL_KEY, "");
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    changed(integer change)
    {
        if (!(change & CHANGED_LINK)) return;
        key sitter = llAvatarOnSitTarget();
        if (sitter == gSitter) return;
        if (llGetAgentSize(gSitter) != ZERO_VECTOR) play("");
        gPlaying = "";
        gSitter = sitter;
        if (sitter) llRequestPermissions(sitter, PERMISSION_TRIGGER_ANIMATION);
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
    }
}
