// The second half of a double click would land on whatever the first half put under the pointer.
window.onlyFirstClicks ??= (event) => {
  if (event.detail > 1 && event.target.closest(".stButton, .stFormSubmitButton, .stDownloadButton")) {
    event.stopPropagation();
  }
};
window.addEventListener("click", window.onlyFirstClicks, true);

// On a phone the menu covers the page, and Streamlit folds it only for its own navigation.
window.foldMenu ??= (event) => {
  if (matchMedia("(max-width: 48rem)").matches && event.target.closest(".st-key-menu a, .st-key-aside a")) {
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  }
};
window.addEventListener("click", window.foldMenu, true);
