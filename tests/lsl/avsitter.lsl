// Stands in for AVsitter 2 on furniture with two seats, as far as its source and the pose stand meet.
// Each seat keeps its pose until both are empty. A name is cut to 23 characters and matched exactly.
// Message 90000 moves the sitter whose key it has, or the seat of that number, or with "" all seats.
// Someone who sits down in a SYNC pose starts it on every seat, and one who leaves it ends it there.

list gPoses;      // name, "POSE" or "SYNC", animation
list gSitters = ["", ""];
list gCurrent = [0, 0];
list gPlaying = ["", ""];
integer gLine;

animate(integer seat, string animation)
{
    string old = llList2String(gPlaying, seat);
    gPlaying = llListReplaceList(gPlaying, [animation], seat, seat);
    llRequestPermissions((key)llList2String(gSitters, seat), PERMISSION_TRIGGER_ANIMATION);
    llStopAnimation("sit");
    if (old != "") llStopAnimation(old);
    if (animation != "") llStartAnimation(animation);
}

play(integer seat, integer pose)
{
    integer old = llList2Integer(gCurrent, seat);
    gCurrent = llListReplaceList(gCurrent, [pose], seat, seat);
    string sitter = llList2String(gSitters, seat);
    if (sitter == "") return;
    string left;
    if (old != pose && llList2String(gPoses, old + 1) == "SYNC") left = llList2String(gPoses, old);
    llMessageLinked(LINK_SET, 90045, llDumpList2String([seat, llList2String(gPoses, pose), "", "", "", left], "|"), (key)sitter);
    animate(seat, llList2String(gPoses, pose + 2));
}

check(integer seat)
{
    key now = llAvatarOnLinkSitTarget(seat + 1);
    string was = llList2String(gSitters, seat);
    if (was != "" && now == NULL_KEY)
    {
        if (llGetAgentSize((key)was) != ZERO_VECTOR) animate(seat, "");
        gSitters = llListReplaceList(gSitters, [""], seat, seat);
        llMessageLinked(LINK_SET, 90065, (string)seat, (key)was);
        if ((string)gSitters == "") gCurrent = [0, 0];
    }
    else if (was == "" && now != NULL_KEY)
    {
        gSitters = llListReplaceList(gSitters, [(string)now], seat, seat);
        integer pose = llList2Integer(gCurrent, seat);
        string whom = (string)seat;
        if (llList2String(gPoses, pose + 1) == "SYNC") whom = "";
        llMessageLinked(LINK_THIS, 90070, (string)seat, now);
        llMessageLinked(LINK_THIS, 90000, llList2String(gPoses, pose), (key)whom);
    }
}

default
{
    state_entry()
    {
        llLinkSitTarget(LINK_SET, <0.0, 0.0, 0.5>, ZERO_ROTATION);
        llGetNotecardLine("AVpos", 0);
    }

    // Both seats are given the first sitter's poses.
    dataserver(key query, string line)
    {
        if (line == EOF || line == "SITTER 1") return;
        list parts = llParseString2List(llDeleteSubString(line, 0, 4), ["|"], []);
        string type = llGetSubString(line, 0, 3);
        if (type == "POSE" || type == "SYNC") gPoses += [llGetSubString(llList2String(parts, 0), 0, 22), type, llList2String(parts, 1)];
        gLine += 1;
        llGetNotecardLine("AVpos", gLine);
    }

    changed(integer change)
    {
        check(0);
        check(1);
    }

    link_message(integer sender, integer number, string text, key id)
    {
        integer seat;
        for (seat = 0; seat < 2; seat += 1)
        {
            if (number == 90000)
            {
                integer pose = llListFindList(gPoses, [text]);
                string whom = (string)id;
                if (pose != -1 && (whom == "" || whom == (string)seat || whom == llList2String(gSitters, seat))) play(seat, pose);
            }
            else if (number == 90045)
            {
                string left = llList2String(llParseStringKeepNulls(text, ["|"], []), 5);
                if (left == llList2String(gPoses, llList2Integer(gCurrent, seat))) play(seat, 0);
            }
        }
    }
}
