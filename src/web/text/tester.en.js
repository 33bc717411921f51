// The words of "Test my program", in English.

export const testerEn = {
  codeTitle: "Test my program",
  codeHint: "Paste your Python, C, C++ or JavaScript here, or drop its file. Debug prints may stay in.",
  privacy: "Your code runs in this browser and never leaves it. Only its output and its errors are sent to the server.",
  codeLanguage: "Language",
  recognised: (/** @type {string} */ name) => `${name} (recognised)`,
  otherCode: "Another language",
  chooseLanguage: "Its language was not recognised. Choose it above.",
  runsElsewhere: "A browser cannot run this language. With gridjudge on your own machine, this tests it:",
  onYourMachine: "With gridjudge on your own machine, this tests it with a real compiler or interpreter:",
  isProgram: "This looks like a program and not an input, so it was not sent anywhere.",
  moveToCode: "Move it to the test",
  test: "Test",
  stop: "Stop",
  stages: {
    download: "Downloading the runtime:",
    start: "Starting…",
    compile: "Compiling…",
    suite: "Running the suite:",
    random: "Running random cases:",
    shrink: "Making the failing input smaller:",
    probe: "Looking for the cause:",
  },

  verdicts: {
    WA: "Wrong answer.",
    RTE: "It crashed.",
    TLE: "It ran out of time.",
    MLE: "It ran out of memory.",
    SKIP: "No input could be run here.",
  },
  afterPassing: (/** @type {number} */ passed, /** @type {number} */ total) =>
    `Before that it passed ${passed} of ${total} cases.`,
  passed: (/** @type {number} */ cases, /** @type {number} */ skipped) =>
    skipped ? `It passed ${cases} cases, and ${skipped} were not tested.` : `It passed all ${cases} cases.`,
  stopped: "Stopped.",
  stoppedAfter: (/** @type {number} */ cases) => `No fault was found in the first ${cases} cases.`,
  rightButRefused: "Its answers are right, but a judge would not accept it as it is.",
  failingInput: "Failing input",
  failuresShare: "What the failures share",
  line: (/** @type {number} */ line) => `Line ${line}`,

  testErrors: {
    compile: "It does not compile here. If your judge does compile it, trust your judge.",
    unsupported:
      "It cannot be tested in a browser, which lacks what is named below. Check its spelling, and that your judge has it.",
    noRuntime:
      "This server does not offer C and C++. Its operator can add them with --runtimes, or with the image built from the target “full”.",
    download:
      "A file could not be downloaded. Try again. If it keeps failing, the operator should check the folder of --runtimes, and that the proxy passes on this path:",
    cdn: "Python could not be downloaded. Try again. If this network blocks the address below, the operator can serve Python with --runtimes.",
    sandbox:
      "This browser could not start the program. Try again, with fewer tabs open or in a current Chrome, Edge or Firefox.",
    server: "The server did not answer, so the test was broken off. Try again.",
  },
};
