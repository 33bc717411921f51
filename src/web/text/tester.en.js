// The words of the editor, of Run and of Test, in English.

export const testerEn = {
  codeTitle: "My program",
  codeHint: "Write or paste your program here, or drop its file.",
  todo: "Work out the answer here.",
  resetCode: "Start again from the starter code",
  editorKeys: "Ctrl+Enter tests. Ctrl+F searches. Esc and then Tab leaves the editor.",
  keptHere:
    "Your work is kept in this browser. Safari deletes it after 7 days without a visit, so download what you need.",
  /** CodeMirror's own words are English already. */
  editorPhrases: /** @type {Record<string, string>} */ ({}),
  privacy:
    "Your code runs in this browser, and only its output and its errors are sent to the server. The code itself is sent only where the page says so first.",
  codeLanguage: "Language",
  otherCode: "Another language",
  looksLike: (/** @type {string} */ name) => `This code looks like ${name}.`,
  switchLanguage: (/** @type {string} */ name) => `Switch to ${name} with this code`,
  runsElsewhere: "A browser cannot run this language.",
  sentToServer: "A browser cannot run this language, so Test sends your code to this server, which does not keep it.",
  serverCanFinish: "This server can test it with a real compiler or interpreter. It does not keep your code.",
  finishOnServer: "Send my code and test it there",
  onYourMachine: "With gridjudge on your own machine, this command tests it with a real compiler or interpreter:",
  javaDriver:
    "Your JDK can. Put GridJudge.java beside Main.java, and run it in Eclipse or with this command. With Java 8, compile it first.",
  downloadJavaDriver: "Download GridJudge.java",
  isProgram: "This looks like a program and not an input, so it was not sent anywhere.",
  moveToCode: "Move it to the editor",

  run: "Run",
  runHint: "Run on the samples and on your input (Ctrl+Shift+Enter)",
  runInput: "Run on this input",
  test: "Test",
  testHint: "Test on hundreds of inputs, and find out why it fails (Ctrl+Enter)",
  stop: "Stop",
  noJob:
    "Run shows what your program prints for the samples. Test looks for a small input on which it fails, and for the reason. If your program prints its boards, both show the first wrong one.",
  stale: "You have changed the code since this result.",
  stages: {
    server: "Testing on the server…",
    download: "Downloading the runtime:",
    start: "Starting…",
    compile: "Compiling…",
    run: "Running…",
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
    CE: "It does not compile.",
  },
  afterPassing: (/** @type {number} */ passed, /** @type {number} */ total) =>
    `Before that it passed ${passed} of ${total} cases.`,
  failsAgain: "It still fails on the input that failed last time.",
  passed: (/** @type {number} */ cases) => `It passed all ${cases} cases.`,
  notFullyTested: (/** @type {number} */ passed, /** @type {number} */ total) =>
    `Not fully tested: it passed ${passed} of ${total} cases, and the others could not be judged here.`,
  timeUsed: (/** @type {string} */ used, /** @type {number} */ limit) =>
    `Time in this browser: ${used} s. A judge allows ${limit} s.`,
  timeOnServer: (/** @type {string} */ used, /** @type {number} */ limit) => `Time: ${used} s of ${limit} s.`,
  memoryUsed: (/** @type {number} */ used, /** @type {number} */ limit) =>
    `Memory: at least ${used} MB of ${limit} MB.`,
  failsEvenWithHelp: "A judge would not accept it as it is. With that put right, it still fails.",
  trustYourJudge: "This page has its own compiler, so if your judge does compile it, trust your judge.",
  visualStudio:
    "Only Visual Studio has scanf_s. Write scanf. For Visual Studio to accept that, make “#define _CRT_SECURE_NO_WARNINGS” the first line.",
  stopped: "Stopped.",
  stoppedAfter: (/** @type {number} */ cases) => `No fault was found in the first ${cases} cases.`,
  stoppedBeforeStart: "Your program had not started yet.",
  stoppedInFirstRun: "It had not finished its first input. If that took long, look for an endless loop.",
  rightButRefused: "Its answers are right, but a judge would not accept it as it is.",
  failingInput: "Failing input",
  failuresShare: "What the failures share",
  goToLine: (/** @type {number} */ line) => `Go to line ${line}`,
  yourInput: "Your input",
  shownInput: "The input in the box",
  inputLeftOut: (/** @type {string} */ why) => `Your input was left out, because it has an error: ${why}`,
  stderr: "Standard error",
  outputLost: "(lost when the program was stopped)",
  nowTest: "A few inputs prove little. Press Test to try hundreds.",
  rewritten: (/** @type {string} */ lines) =>
    `This page ran a copy of your program in which it rewrote these lines: ${lines}. A browser cannot take them as they are, though a judge usually can. The meaning is the same.`,

  obstacles: {
    compile: "It does not compile.",
    unsupported:
      "It cannot be tested in a browser, which lacks what is named below. Check its spelling, and that your judge has it.",
    noRuntime:
      "This server does not offer C and C++. Its operator can add them with --runtimes, or with the image built from the target “full”.",
    download:
      "A file could not be downloaded. Try again. If it keeps failing, the operator should check the folder of --runtimes, and that the proxy passes on this path:",
    cdn: "Python could not be downloaded. Try again. If this network blocks the address below, the operator can serve Python with --runtimes.",
    oldBrowser: "This browser is too old to run this language. Update it, or use another one.",
    sandbox: "This browser could not start the program. Try again with fewer tabs open.",
    server: "The server did not answer, so the test was broken off. Try again.",
  },
};
