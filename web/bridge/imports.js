// What the C++ side calls. An address is a plain number.
addToLibrary({
  report_progress: (unit, length, done, total) => {
    Module["onProgress"](HEAPU8.slice(unit, unit + length), done, total);
  },
});
