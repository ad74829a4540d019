// The second half of a double click would land on whatever the first half put under the pointer.
window.onlyFirstClicks ??= (event) => {
  if (event.detail > 1 && event.target.closest(".stButton, .stFormSubmitButton, .stDownloadButton")) {
    event.stopPropagation();
  }
};
window.addEventListener("click", window.onlyFirstClicks, true);
