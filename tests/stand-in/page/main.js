import "prosemirror-view/style/prosemirror.css";
import "./style.css";
import { render } from "preact";
import { action, loadSidebar, showRoute } from "./navigation.js";
import { onChange, state } from "./state.js";
import { composer } from "./turns.js";
import { app } from "./views/app.js";

let shownChat = null;

onChange(() => {
  if (state.chat !== shownChat) composer.text = "";
  shownChat = state.chat;
  render(app(), document.getElementById("app"));
});

window.addEventListener("popstate", action(showRoute));
action(() => Promise.all([showRoute(), loadSidebar()]))();
