// Everything is defined by now.

byId("tools").hidden = false;
followAddress();
