import { options } from "./options.js";

const LOCALES = ["en-US", "de-DE", "zh-CN"];

const TRANSLATIONS = {
  newChat: ["New chat", "Neuer Chat", "新对话"],
  incognito: ["Incognito chat", "Inkognito-Chat", "隐身对话"],
  projects: ["Projects", "Projekte", "项目"],
  chats: ["Chats", "Chats", "对话"],
  untitled: ["Untitled", "Ohne Titel", "未命名"],
  greeting: ["What shall we work on?", "Woran arbeiten wir?", "今天做点什么？"],
  prompt: ["Write a message", "Nachricht schreiben", "输入消息"],
  send: ["Send message", "Nachricht senden", "发送消息"],
  stop: ["Stop", "Stopp", "停止"],
  attach: ["Attach a file", "Datei anhängen", "添加文件"],
  pasted: ["Pasted text", "Eingefügter Text", "粘贴的文本"],
  edit: ["Edit", "Bearbeiten", "编辑"],
  save: ["Save", "Speichern", "保存"],
  cancel: ["Cancel", "Abbrechen", "取消"],
  retry: ["Retry", "Wiederholen", "重试"],
  fork: ["Fork", "Abzweigen", "分支"],
  rename: ["Rename", "Umbenennen", "重命名"],
  delete: ["Delete", "Löschen", "删除"],
  deleteSelected: ["Delete selected", "Auswahl löschen", "删除所选"],
  earlier: ["Earlier messages", "Frühere Nachrichten", "更早的消息"],
  later: ["Newest messages", "Neueste Nachrichten", "最新消息"],
};

export const label = (name) => TRANSLATIONS[name][LOCALES.indexOf(options.locale)];
