// snl-bridge link: carries events to the bridge and operations back, each exactly once.
// It never sleeps. Keep it in the root prim with the other scripts. See docs/protocol.md.

integer PROTOCOL = 1;

integer KEPT = 7655000;
integer PAUSE = 7655002;
integer RESUME = 7655003;
integer OPERATIONS = 7655004;
integer SLOW = 7655005;
integer STATE = 7655006;
integer ROLL_CALL = 7655007;
integer PRESENT = 7655008;
integer WAKE = 7655009;
integer CLAIM = 7655010;
integer SORRY = 7655020;

string PASS = "snl-bridge";
integer BATCH_CHARS = 1900;
integer WAITING_CHARS = 2500;
integer KEPT_CHARS = 700;  // more, which bystanders can't fill
integer PAUSE_CHARS = 700; // and more again, for pauses
integer SENDING_CHARS = 1000;

string gUrl;
string gSecret;
string gBoot;
integer gEpoch;
integer gCursor;  // the last operation done
integer gAcked;   // the last event that the bridge has
integer gClaim;

list gSent;       // numbered from gAcked + 1, and resent until acknowledged
list gWaiting;    // each starts with a letter: P a pause, R a resume, K a player's, E any other
integer gWaitingChars;

key gRequest;
integer gHold;
float gDue;       // seconds to the next request
float gCredit = 2.0; // requests that may go now; the last is kept for a pause
integer gLeft;    // operations that did not fit the last reply
integer gTries;
float gAge;       // of the latest request; far below zero if the bridge may hold it
integer gTrip;    // milliseconds, not yet told to the bridge
integer gFault;   // a status; or 1 for a throttle, 2 for no answer
list gFaults;     // when the latest 5xx replies came
integer gBackingOff;
float gQuiet;     // seconds for which a throttle is still sat out
integer gUnsure;  // the region has started, and may have brought back an older state

string gState;
string gTrouble;
list gHelpers;
integer gNextHelper;

string sign(string direction, string text)
{
    return llSHA256String(gSecret + llSHA256String(gSecret + direction + text));
}

setState(string name, string trouble)
{
    if (name == gState && trouble == gTrouble) return;
    gState = name;
    gTrouble = trouble;
    llMessageLinked(LINK_THIS, STATE, trouble, (key)name);
}

// Counting down, rather than comparing times, survives a region restart and months of uptime.
elapse()
{
    float passed = llGetAndResetTime();
    if (passed < 0.0) passed = 0.0;
    gDue -= passed;
    gQuiet -= passed;
    gAge += passed;
    gCredit += passed;
    if (gCredit > 3.0) gCredit = 3.0;
}

// Second Life blocks a script after five 5xx replies in a minute, so stay under that.
float penalty(integer allowed)
{
    if (llGetListLength(gFaults) < allowed) return 0.0;
    return (float)(llList2Integer(gFaults, -allowed) + 62 - llGetUnixTime());
}

integer pauseWaits()
{
    return gEpoch != 0 && !gUnsure && llGetSubString(llList2String(gWaiting, 0), 0, 0) == "P";
}

// Enough for a move and six dialogs; but less while the queue takes up the memory.
integer replyBytes(integer crowded)
{
    if (gWaitingChars + llStringLength((string)gSent) > crowded) return 2048;
    return 4096;
}

send()
{
    integer size = llStringLength((string)gSent);
    while (gEpoch != 0 && !gUnsure && gWaiting != [] && (size < SENDING_CHARS || (pauseWaits() && size < SENDING_CHARS + PAUSE_CHARS)))
    {
        string line = llList2String(gWaiting, 0);
        gWaiting = llDeleteSubList(gWaiting, 0, 0);
        gWaitingChars -= llStringLength(line);
        size += llStringLength(line);
        gSent += [llDeleteSubString(line, 0, 0)];
    }
    integer room = replyBytes(700);
    integer hold = gHold;
    if (gSent != [] || gTries > 0 || gUnsure) hold = 0;
    if (gTries > 1 && !gFault) gFault = 2;
    string luck = (string)((integer)llFrand(16777216.0)) + "," + (string)((integer)llFrand(16777216.0));
    string body = llDumpList2String(["snl", PROTOCOL, llGetKey(), llGetOwner(), gBoot, gEpoch, gCursor,
        gAcked + 1, hold, room, llGetListLength(gWaiting), gClaim, luck, gTrip, gFault], "|");
    if (gSent != []) body += "\n" + llDumpList2String(gSent, "\n");
    gRequest = llHTTPRequest(gUrl, [HTTP_METHOD, "POST", HTTP_MIMETYPE, "text/plain;charset=utf-8",
        HTTP_BODY_MAXLENGTH, room, HTTP_VERBOSE_THROTTLE, FALSE], sign("up", body) + "\n" + body);
    gCredit -= 1.0;
    gAge = -1000.0 * hold;
    gTrip = 0;
    if (gRequest == NULL_KEY) gFault = 1;
    gDue = hold + 3.0;
    gBackingOff = FALSE;
    gTries += 1;
    if ((string)gRequest == "")
    {
        setState("down", "This region does not let scripts call the bridge's address. The region's owner can allow it.");
        gBackingOff = TRUE;
        gDue = 60.0;
    }
    else if (gRequest == NULL_KEY && llGetEnv("sim_channel") != "OpenSim")
    {
        // Second Life lifts a throttle only after 40 s with no request. OpenSimulator's ends by itself.
        setState("down", "The region is holding back the board's requests. The game is on hold, and nobody loses a turn.");
        gQuiet = 42.0;
    }
    else if (gTries > 4)
    {
        if (gState == "ok") setState("down", "The board can't reach the bridge. The game is on hold, and nobody loses a turn.");
        // Unanswered requests tie up an OpenSimulator's few threads.
        gBackingOff = TRUE;
        gDue = 10.0;
    }
}

// Seconds until a request may and should go. One that only confirms or polls waits for full
// credit, so that it never spends the request that the next click needs.
float delay()
{
    float wait = gDue;
    float credit = 3.0 - gCredit;
    if (gWaiting != [] || gSent != [] || gLeft > 0 || gEpoch == 0) credit = 2.0 - gCredit;
    float blocked = penalty(3);
    if (pauseWaits() && llStringLength((string)gSent) < SENDING_CHARS + PAUSE_CHARS)
    {
        wait = 0.0;
        credit = 1.0 - gCredit;
        blocked = penalty(4);
    }
    if (credit > wait) wait = credit;
    if (blocked > wait) wait = blocked;
    if (gQuiet > wait) wait = gQuiet;
    return wait;
}

pump()
{
    if (gSecret == "") return;
    if (delay() <= 0.0) send();
    float wait = delay();
    if (wait < 0.0) wait = 0.0;
    llSetTimerEvent(wait + 0.02);
}

dropWaiting(string marks)
{
    integer i = llGetListLength(gWaiting);
    while (i > 0)
    {
        i -= 1;
        string line = llList2String(gWaiting, i);
        if (llSubStringIndex(marks, llGetSubString(line, 0, 0)) != -1)
        {
            gWaitingChars -= llStringLength(line);
            gWaiting = llDeleteSubList(gWaiting, i, i);
        }
    }
}

// An event carries the cursor, so the bridge knows which question its sender could have seen.
integer enqueue(string mark, string text)
{
    string line = mark + (string)gCursor + "|" + text;
    integer room = WAITING_CHARS;
    if (mark != "E") room += KEPT_CHARS;
    if (mark == "P")
    {
        dropWaiting("R");
        if (llListFindList(gWaiting, [line]) != -1) return TRUE;
        room += PAUSE_CHARS;
    }
    if (gWaitingChars + llStringLength(line) > room) return FALSE;
    gWaitingChars += llStringLength(line);
    if (mark == "P") gWaiting = [line] + gWaiting;
    else gWaiting += [line];
    if (gEpoch != 0 && gSent == [] && !gBackingOff) gDue = 0.0;
    return TRUE;
}

handOver(string line)
{
    while (gHelpers != [])
    {
        gNextHelper = (gNextHelper + 1) % llGetListLength(gHelpers);
        string helper = llList2String(gHelpers, gNextHelper);
        if (llGetInventoryType(helper) == INVENTORY_SCRIPT)
        {
            llMessageLinked(LINK_THIS, SLOW, line, (key)helper);
            return;
        }
        gHelpers = llDeleteSubList(gHelpers, gNextHelper, gNextHelper);
    }
}

// Passes on the operations that are new, a batch at a time so that no script runs out of memory.
// One that starts with "*" makes a script sleep, and goes to a dialog script.
perform(string body, integer at, integer number)
{
    integer end = llStringLength(llStringTrim(body, STRING_TRIM_TAIL));
    while (at < end)
    {
        integer stop = at + BATCH_CHARS;
        if (stop > end) stop = end;
        list lines = llParseStringKeepNulls(llGetSubString(body, at, stop - 1), ["\n"], []);
        if (stop < end) lines = llDeleteSubList(lines, -1, -1);
        if (lines == []) return;
        integer count = llGetListLength(lines);
        at += llStringLength((string)lines) + count;
        integer i = gCursor + 1 - number; // the first line that is new
        if (i < 0) i = 0;
        number += count;
        if (i < count)
        {
            gCursor = number - 1;
            llMessageLinked(LINK_THIS, OPERATIONS, llDumpList2String(llList2List(lines, i, -1), "\n"), NULL_KEY);
        }
        for (; i < count; i += 1)
        {
            if (llGetSubString(llList2String(lines, i), 0, 0) == "*") handOver(llDeleteSubString(llList2String(lines, i), 0, 0));
        }
    }
}

receive(string body, integer latest)
{
    integer at = 65 + llSubStringIndex(llDeleteSubString(body, 0, 64) + "\n", "\n");
    list head = llParseStringKeepNulls(llGetSubString(body, 65, at - 1), ["|"], []);
    if (llList2String(head, 1) != gBoot || (integer)llList2String(head, 2) != gEpoch) return;
    string kind = llList2String(head, 0);
    gTries = 0;
    gFault = 0;
    if (latest && gAge >= 0.0) gTrip = 1 + (integer)(gAge * 1000.0);
    gBackingOff = FALSE;
    if (gUnsure)
    {
        // A bridge that is ahead has had what waits here, and would take new events for repeats.
        gUnsure = FALSE;
        if (kind != "ok" || (integer)llList2String(head, 3) > gAcked + llGetListLength(gSent) || (integer)llList2String(head, 4) > gCursor + 1)
        {
            dropWaiting("KER");
            if (kind == "ok")
            {
                gEpoch = 0;
                gSent = [];
                gDue = 0.0;
                return;
            }
        }
    }
    if (kind == "epoch")
    {
        gEpoch = (integer)llList2String(head, 3);
        gCursor = 0;
        gAcked = 0;
        gSent = [];
        gDue = 0.0;
        setState("ok", "");
        llMessageLinked(LINK_THIS, WAKE, "", NULL_KEY);
    }
    else if (kind == "standby")
    {
        // A pause is kept, in case this is the board in charge, rezzed again.
        gEpoch = 0;
        gSent = [];
        dropWaiting("KER");
        gHold = 0;
        gDue = 15.0;
        setState("standby", llUnescapeURL(llList2String(head, 3)));
    }
    else if (kind == "ok")
    {
        gClaim = FALSE;
        integer acked = (integer)llList2String(head, 3);
        if (acked > gAcked)
        {
            gSent = llDeleteSubList(gSent, 0, acked - gAcked - 1);
            gAcked = acked;
        }
        if (gState != "ok" && gQuiet <= 0.0)
        {
            setState("ok", "");
            enqueue("K", "online");
        }
        integer cursor = gCursor;
        perform(body, at + 1, (integer)llList2String(head, 4));
        integer fresh = gCursor != cursor;
        if (fresh || latest)
        {
            gHold = (integer)llList2String(head, 5);
            gLeft = (integer)llList2String(head, 7);
        }
        if (fresh || (gSent == [] && gWaiting != [])) gDue = 0.0;
        else if (latest && gSent == []) gDue = (float)llList2String(head, 6);
    }
}

fail(integer status, integer latest)
{
    if (status >= 500)
    {
        gFaults += [llGetUnixTime()];
        if (llGetListLength(gFaults) > 4) gFaults = llDeleteSubList(gFaults, 0, 0);
    }
    if (!latest) return;
    gFault = status;
    if (gDue > 3.0 && !gBackingOff) gDue = 3.0;
    string trouble;
    if (status >= 500) trouble = "The bridge, or the way to it, is in trouble (error " + (string)status + "). The game is on hold, and nobody loses a turn.";
    else if (status == 401) trouble = "The bridge does not accept this board's secret. Unless a new board has replaced it, the owner can touch it to pair again.";
    else if (status == 404) trouble = "No bridge at this address knows this board. The owner can touch it to pair again.";
    else if (status == 426) trouble = "The bridge is older than these scripts. The host should update it.";
    else if (status >= 400 && status != 429 && status != 499) trouble = "The bridge turns this board away (error " + (string)status + "). The owner can touch it to pair again.";
    if (trouble == "") return;
    setState("down", trouble);
    gBackingOff = TRUE;
    gDue = 15.0;
}

default
{
    state_entry()
    {
        // address, table, secret, and the owner who paired it
        list pairing = llParseStringKeepNulls(llLinksetDataReadProtected("snl.pairing", PASS), ["|"], []);
        if (llList2String(pairing, 3) == (string)llGetOwner())
        {
            gUrl = llList2String(pairing, 0) + "/t/" + llList2String(pairing, 1) + "/sync";
            gSecret = llList2String(pairing, 2);
            gBoot = llGetSubString((string)llGenerateKey(), 0, 7);
            setState("ok", "");
        }
        else
        {
            llLinksetDataDeleteProtected("snl.pairing", PASS);
            setState("unpaired", "This board is not paired with a bridge yet. The owner can touch it to pair it.");
        }
        llMessageLinked(LINK_THIS, WAKE, "", NULL_KEY);
        llResetTime();
        // The requests of the run before this one still count against the region's limit.
        gDue = 1.0;
        gCredit = 1.0;
        pump();
    }

    on_rez(integer parameter)
    {
        llResetScript();
    }

    changed(integer change)
    {
        if (change & CHANGED_OWNER) llResetScript();
        elapse();
        // The bridge then expects a hello, and knows that the setup script is gone if none comes.
        if ((change & CHANGED_INVENTORY) && gEpoch != 0 && gWaiting == []) enqueue("E", "changed");
        if (change & CHANGED_REGION_START)
        {
            gUnsure = TRUE;
            enqueue("K", "online");
            gDue = 0.0;
        }
        pump();
    }

    link_message(integer sender, integer number, string text, key id)
    {
        if (number >= KEPT && number <= RESUME)
        {
            if (gState == "unpaired" || (gState == "standby" && number != PAUSE)) return;
            elapse();
            integer kept = enqueue(llGetSubString("KEPR", number - KEPT, number - KEPT), text);
            if (!kept || (id != NULL_KEY && gTrouble != "")) llMessageLinked(LINK_THIS, SORRY, gTrouble, id);
            pump();
        }
        else if (number == PRESENT)
        {
            if (llSubStringIndex(text, "dialog") == 0 && llListFindList(gHelpers, [(string)id]) == -1) gHelpers += [(string)id];
        }
        else if (number == ROLL_CALL) llMessageLinked(LINK_THIS, PRESENT, "link:" + (string)llGetFreeMemory(), (key)llGetScriptName());
        else if (number == WAKE) llMessageLinked(LINK_THIS, STATE, gTrouble, (key)gState);
        else if (number == CLAIM)
        {
            if (text == "paired") llResetScript();
            elapse();
            gClaim = TRUE;
            gDue = 0.0;
            pump();
        }
    }

    http_response(key request, integer status, list meta, string body)
    {
        if (gSecret == "") return;
        elapse();
        // A reply that was cut, or for which there is no longer room, counts as lost.
        integer sound = status == 200 && llStringLength(body) <= replyBytes(1400) + 1;
        if (sound) sound = llGetSubString(body, 0, 63) == sign("down", llStringTrim(llDeleteSubString(body, 0, 64), STRING_TRIM_TAIL));
        if (sound) receive(body, request == gRequest);
        else fail(status, request == gRequest);
        pump();
    }

    timer()
    {
        elapse();
        pump();
    }
}
