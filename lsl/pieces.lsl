// snl-bridge pieces: shapes and moves the board's prims, plays sounds, and seats and carries players.
// It knows no rules and no geometry, and ignores an operation that it does not know.

integer KEPT = 7655000;
integer EVENT = 7655001;
integer PAUSE = 7655002;
integer OPERATIONS = 7655004;
integer ROLL_CALL = 7655007;
integer PRESENT = 7655008;
integer WAKE = 7655009;
integer PLACED = 7655030;
integer FURNITURE = 7655100;

integer MAX_CHARS = 1800;  // of the steps that wait
integer MAX_LINE = 1900;   // no operation is longer
float MAX_LAG = 4.0;       // seconds behind play, past which steps are taken faster
float SIT_LIFT = 0.35;     // a region puts a sitter this far above the sit target
integer CLICK_ACTION = 43; // Second Life's PRIM_CLICK_ACTION, which OpenSimulator lacks

integer gPrims;   // seated avatars have link numbers too, after these

list gSteps;      // each is the seconds to rest afterwards, a bar, and an operation
integer gChars;
float gLag;
float gRest;

list gSeats;      // link, whose it is, height of its sit target, where they stand for a pose or ""
list gRiders;     // the links that are being ridden
list gHeld;       // the links whose riders stay where they are, until they have said yes
list gGuests;     // the links whose riders sat down only for a pose
list gPlaced;     // the links whose riders stand in their place
list gBench;      // the links whose sitters get a view of the whole board
integer gPaused = TRUE;

// Each value starts with its type: i, f, v, r, k or s.
list typed(list fields)
{
    list values;
    integer count = llGetListLength(fields);
    integer i;
    for (i = 2; i < count; i += 1)
    {
        string text = llList2String(fields, i);
        string type = llGetSubString(text, 0, 0);
        text = llDeleteSubString(text, 0, 0);
        if (type == "i") values += [(integer)text];
        else if (type == "f") values += [(float)text];
        else if (type == "v") values += [(vector)text];
        else if (type == "r") values += [(rotation)text];
        else if (type == "k") values += [(key)text];
        else values += [llUnescapeURL(text)];
    }
    return values;
}

integer has(list links, integer link)
{
    return llListFindList(links, [link]) != -1;
}

list without(list links, integer link)
{
    integer at = llListFindList(links, [link]);
    if (at == -1) return links;
    return llDeleteSubList(links, at, at);
}

report(integer kind, key avatar, string what)
{
    llMessageLinked(LINK_THIS, kind, "ride|" + (string)avatar + "|" + what, NULL_KEY);
}

// Tells the poses script who is in place.
setPlaced(list links)
{
    gPlaced = links;
    list avatars;
    integer i;
    for (i = 0; i < llGetListLength(links); i += 1) avatars += [llAvatarOnLinkSitTarget(llList2Integer(links, i))];
    llMessageLinked(LINK_THIS, PLACED, llDumpList2String(avatars, "|"), NULL_KEY);
}

// A sitter hangs from the root prim, so a rider has to be moved beside their token, or to their place.
carry(integer link)
{
    if (gPaused || !has(gRiders, link) || has(gHeld, link)) return;
    integer at = llListFindList(gSeats, [link]);
    key rider = llAvatarOnLinkSitTarget(link);
    if ((string)rider != llList2String(gSeats, at + 1)) return;
    vector place = llList2Vector(llGetLinkPrimitiveParams(link, [PRIM_POS_LOCAL]), 0);
    place.z += llList2Float(gSeats, at + 2) + SIT_LIFT;
    float facing = PI_BY_TWO;
    list spot = llParseString2List(llList2String(gSeats, at + 3), ["|"], []);
    if (spot != [])
    {
        vector body = llGetAgentSize(rider);
        place = (vector)llList2String(spot, 0) + <0.0, 0.0, body.z / 2.0>;
        facing = (float)llList2String(spot, 1) * DEG_TO_RAD;
    }
    integer sitter;
    for (sitter = llGetNumberOfPrims(); sitter > gPrims; sitter -= 1)
    {
        if (llGetLinkKey(sitter) == rider) llSetLinkPrimitiveParamsFast(sitter, [PRIM_POS_LOCAL, place, PRIM_ROT_LOCAL, llEuler2Rot(<0.0, 0.0, facing>)]);
    }
    if (spot == [] || has(gPlaced, link)) return;
    setPlaced(gPlaced + [link]);
    report(KEPT, rider, "placed");
}

// With no `why` they are told nothing.
unseat(integer link, string why)
{
    gRiders = without(gRiders, link);
    gGuests = without(gGuests, link);
    if (has(gPlaced, link)) setPlaced(without(gPlaced, link));
    key sitter = llAvatarOnLinkSitTarget(link);
    if (sitter == NULL_KEY) return;
    llUnSit(sitter);
    if (why != "") report(EVENT, sitter, why);
}

checkSeat(integer at)
{
    integer link = llList2Integer(gSeats, at);
    string owner = llList2String(gSeats, at + 1);
    integer poses = llList2String(gSeats, at + 3) != "";
    if ((string)llAvatarOnLinkSitTarget(link) != owner)
    {
        // They have stood up by themselves. The key lets the poses script take it as any other stop.
        if (poses && has(gRiders, link)) llMessageLinked(LINK_THIS, KEPT, "ride|" + owner + "|stop", (key)owner);
        unseat(link, "wrong");
    }
    else if (!has(gRiders, link))
    {
        gRiders += [link];
        if (poses)
        {
            gGuests += [link];
            carry(link);
        }
        else report(KEPT, (key)owner, "on");
    }
}

clickSits(integer link, integer sits)
{
    if (llGetEnv("sim_channel") != "OpenSim") llSetLinkPrimitiveParamsFast(link, [CLICK_ACTION, sits]);
}

unbench(integer link)
{
    gBench = without(gBench, link);
    unseat(link, "");
    llLinkSitTarget(link, ZERO_VECTOR, ZERO_ROTATION);
    llSetLinkCamera(link, ZERO_VECTOR, ZERO_VECTOR);
    clickSits(link, FALSE);
}

// bench|LABEL|EYE|FOCUS, then each link and where its sitter's place is. The first is the bench itself.
bench(list fields)
{
    list old = gBench;
    gBench = [];
    integer i;
    for (i = 4; i < llGetListLength(fields); i += 2)
    {
        integer link = (integer)llList2String(fields, i);
        if (link > 1 && link <= gPrims)
        {
            list own = llGetLinkPrimitiveParams(link, [PRIM_POS_LOCAL, PRIM_ROT_LOCAL]);
            vector at = llList2Vector(own, 0);
            rotation turn = llList2Rot(own, 1);
            // A region adds its own lift along the prim's z, so that is taken off there.
            vector place = ((vector)llList2String(fields, i + 1) - at) / turn - <0.0, 0.0, SIT_LIFT>;
            llLinkSitTarget(link, place, llEuler2Rot(<0.0, 0.0, PI>) / turn);
            llSetLinkCamera(link, ((vector)llList2String(fields, 2) - at) / turn, ((vector)llList2String(fields, 3) - at) / turn);
            clickSits(link, i == 4);
            if (i == 4) llSetLinkPrimitiveParamsFast(link, [PRIM_TEXT, llUnescapeURL(llList2String(fields, 1)), <1.0, 1.0, 1.0>, 1.0]);
            gBench += [link];
            old = without(old, link);
        }
    }
    for (i = 0; i < llGetListLength(old); i += 1) unbench(llList2Integer(old, i));
}

// A hold that ends in any way but `carry` was not a yes, so the rider gets off where they are.
seat(integer link, string owner, float height, integer held, string spot)
{
    if (has(gBench, link))
    {
        if (owner == "") return;
        unbench(link);
    }
    // A rider looks on from behind and above. One who sits down for a pose is close enough to watch it.
    vector floor = llGetScale();
    float reach = floor.x * (owner != "");
    if (spot != "") reach = 9.0;
    llSetLinkCamera(link, <0.0, -0.6, 0.36> * reach, <0.0, 0.1, 0.14> * reach);
    integer at = llListFindList(gSeats, [link]);
    integer posed = at != -1 && llList2String(gSeats, at + 3) != "";
    if (spot == "" && has(gGuests, link)) unseat(link, "");
    else if (owner == "" || (at != -1 && owner != llList2String(gSeats, at + 1))) unseat(link, "off");
    else if (!held && has(gHeld, link)) unseat(link, "left");
    else if (held && has(gRiders, link) && !has(gHeld, link)) report(KEPT, (key)owner, "held");
    if (at != -1) gSeats = llDeleteSubList(gSeats, at, at + 3);
    gHeld = without(gHeld, link);
    clickSits(link, spot != "");
    if (owner == "")
    {
        // OpenSimulator keeps a sit target that has a rotation.
        llLinkSitTarget(link, ZERO_VECTOR, ZERO_ROTATION);
        return;
    }
    llLinkSitTarget(link, <0.0, 0.0, height>, llEuler2Rot(<0.0, 0.0, PI_BY_TWO>));
    if (held) gHeld += [link];
    gSeats = [link, owner, height, spot] + gSeats;
    if (has(gPlaced, link))
    {
        // Either of those who are told may have been reset.
        if (spot == "") gPlaced = without(gPlaced, link);
        else report(KEPT, (key)owner, "still");
        setPlaced(gPlaced);
    }
    checkSeat(0);
    if (posed || spot != "") carry(link);
    string how = "click";
    if (llGetEnv("sim_channel") == "OpenSim") how = "sit";
    if (!posed && spot != "" && !has(gRiders, link)) report(KEPT, (key)owner, how);
}

act(list fields, integer aloud)
{
    string name = llList2String(fields, 0);
    string first = llList2String(fields, 1);
    string second = llList2String(fields, 2);
    integer link = (integer)first;
    if (name == "sound")
    {
        first = llUnescapeURL(first);
        if (aloud && llGetInventoryType(first) == INVENTORY_SOUND) llTriggerSound(first, (float)second);
    }
    else if (name == "bench") bench(fields);
    else if (link < 0 || link > gPrims) return;
    else if (name == "prim") llSetLinkPrimitiveParamsFast(link, typed(fields));
    else if (name == "sparks") llLinkParticleSystem(link, typed(fields));
    else if (link < 2) return;
    else if (name == "walk" || name == "tumble")
    {
        list rules = [PRIM_POS_LOCAL, (vector)second];
        if (name == "tumble") rules += [PRIM_ROT_LOCAL, llEuler2Rot(<llFrand(TWO_PI), llFrand(TWO_PI), llFrand(TWO_PI)>)];
        llSetLinkPrimitiveParamsFast(link, rules);
        carry(link);
    }
    else if (name == "seat")
    {
        seat(link, second, (float)llList2String(fields, 3), (integer)llList2String(fields, 4),
            llDumpList2String(llDeleteSubList(fields, 0, 4), "|"));
    }
    else if (name == "carry")
    {
        gHeld = without(gHeld, link);
        carry(link);
    }
}

step(integer aloud)
{
    string text = llList2String(gSteps, 0);
    gSteps = llDeleteSubList(gSteps, 0, 0);
    gChars -= llStringLength(text);
    list fields = llParseStringKeepNulls(text, ["|"], []);
    gRest = (float)llList2String(fields, 0);
    gLag -= gRest;
    if (gLag > MAX_LAG) gRest /= 3.0;
    act(llDeleteSubList(fields, 0, 0), aloud);
}

// When play outruns the show, the oldest steps are taken at once, and in silence.
enqueue(string rest, string operation)
{
    while (gChars > MAX_CHARS) step(FALSE);
    operation = rest + "|" + operation;
    gSteps += [operation];
    gChars += llStringLength(operation);
    gLag += (float)rest;
}

// Everything is done in the order given, so a rider is held before their token is pulled away.
perform(string line)
{
    string name = llGetSubString(line, 0, llSubStringIndex(line + "|", "|") - 1);
    if (name == "walk" || name == "tumble")
    {
        list fields = llParseString2List(line, ["|"], []);
        name += "|" + llList2String(fields, 1) + "|";
        integer i;
        for (i = 3; i < llGetListLength(fields); i += 1) enqueue(llList2String(fields, 2), name + llList2String(fields, i));
    }
    else if (name == "rest") enqueue(llDeleteSubString(line, 0, 4), "");
    else if (llSubStringIndex(" prim sound sparks seat carry bench ", " " + name + " ") != -1) enqueue("0", line);
}

advance()
{
    while (gSteps != [] && gRest <= 0.0) step(TRUE);
    float wait = 0.0;
    if (gSteps != []) wait = gRest + 0.01;
    llSetTimerEvent(wait);
}

elapse()
{
    float passed = llGetAndResetTime();
    if (passed > 0.0) gRest -= passed;
}

default
{
    state_entry()
    {
        gPrims = llGetObjectPrimCount(llGetKey());
        llResetTime();
        setPlaced([]);
        llMessageLinked(LINK_THIS, WAKE, "", NULL_KEY);
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    changed(integer change)
    {
        if (!(change & CHANGED_LINK)) return;
        // Linking renumbers the prims, so all that is known of them is wrong.
        if (gPrims != llGetObjectPrimCount(llGetKey())) llResetScript();
        integer at;
        for (at = 0; at < llGetListLength(gSeats); at += 4) checkSeat(at);
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number == OPERATIONS)
        {
            elapse();
            // A list of the lines would take as much memory again.
            integer length = llStringLength(text);
            integer at;
            while (at < length)
            {
                integer end = at + llSubStringIndex(llGetSubString(text, at, at + MAX_LINE) + "\n", "\n");
                if (end > at) perform(llGetSubString(text, at, end - 1));
                at = end + 1;
            }
            advance();
        }
        else if (number == PAUSE || (number == FURNITURE && text == "pause")) gPaused = TRUE;
        else if (number == FURNITURE && text == "resume")
        {
            gPaused = FALSE;
            integer rider;
            for (rider = 0; rider < llGetListLength(gRiders); rider += 1) carry(llList2Integer(gRiders, rider));
        }
        else if (number == ROLL_CALL) llMessageLinked(LINK_THIS, PRESENT, "pieces:" + (string)llGetFreeMemory(), (key)llGetScriptName());
    }

    timer()
    {
        elapse();
        advance();
    }
}
