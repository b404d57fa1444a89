/** The stand-in's options as they stood when this page was served. */
export const options = JSON.parse(document.getElementById("options").textContent);
