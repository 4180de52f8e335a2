// For tests only. An NPC has no viewer, so each call that only a viewer would show is renamed to
// one of these, which makes the real call and tells the director too.

spy(string kind, key to, integer channel, list texts)
{
    string text = kind + "|" + (string)to + "|" + (string)channel;
    integer i;
    for (i = 0; i < llGetListLength(texts); ++i) text += "|" + llEscapeURL(llList2String(texts, i));
    osMessageObject("$director", text);
}

spy_llDialog(key to, string text, list buttons, integer channel) { spy("dialog", to, channel, [text] + buttons); llDialog(to, text, buttons, channel); }
spy_llTextBox(key to, string text, integer channel) { spy("dialog", to, channel, [text]); llTextBox(to, text, channel); }
spy_llRegionSayTo(key to, integer channel, string text) { if (!channel) spy("tell", to, 0, [text]); llRegionSayTo(to, channel, text); }
spy_llInstantMessage(key to, string text) { spy("tell", to, 0, [text]); llInstantMessage(to, text); }
spy_llOwnerSay(string text) { spy("tell", llGetOwner(), 0, [text]); llOwnerSay(text); }
spy_llLoadURL(key to, string text, string url) { spy("url", to, 0, [url]); llLoadURL(to, text, url); }
spy_llGiveInventory(key to, string name) { spy("gift", to, 0, [name]); llGiveInventory(to, name); }
