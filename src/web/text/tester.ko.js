// The words of the editor, of Run and of Test, in Korean.

/** @type {typeof import("./tester.en.js").testerEn} */
export const testerKo = {
  codeTitle: "내 코드",
  codeHint: "코드를 작성하거나 붙여 넣거나 파일을 끌어다 놓으세요.",
  todo: "여기서 답을 구하세요.",
  resetCode: "기본 코드로 되돌리기",
  editorKeys: "Ctrl+Enter 테스트, Ctrl+F 찾기, Esc 다음 Tab으로 편집기 나가기",
  keptHere:
    "작성한 내용은 이 브라우저에 저장됩니다. Safari는 7일 동안 방문하지 않으면 지우므로 필요한 것은 내려받아 두세요.",
  editorPhrases: {
    Find: "찾기",
    Replace: "바꿀 내용",
    next: "다음",
    previous: "이전",
    all: "모두",
    "match case": "대소문자 구분",
    regexp: "정규식",
    "by word": "단어 단위",
    replace: "바꾸기",
    "replace all": "모두 바꾸기",
    close: "닫기",
    "Go to line": "줄 이동",
    go: "이동",
  },
  privacy:
    "코드는 이 브라우저 안에서 실행되고, 서버에는 출력과 오류 메시지만 보냅니다. 코드 자체는 미리 알려 드린 경우에만 보냅니다.",
  codeLanguage: "언어",
  otherCode: "그 밖의 언어",
  looksLike: (name) => `${name} 코드인 것 같습니다.`,
  switchLanguage: (name) => `이 코드 그대로 ${name} 선택`,
  runsElsewhere: "브라우저에서는 실행할 수 없는 언어입니다.",
  sentToServer:
    "브라우저에서 실행할 수 없는 언어라서, 테스트를 누르면 코드를 이 서버로 보냅니다. 서버는 코드를 보관하지 않습니다.",
  serverCanFinish: "이 서버의 실제 컴파일러나 인터프리터로 테스트할 수 있습니다. 서버는 코드를 보관하지 않습니다.",
  finishOnServer: "코드를 서버로 보내 테스트하기",
  onYourMachine: "내 컴퓨터에 gridjudge를 설치하면 이 명령으로 실제 컴파일러나 인터프리터에서 테스트할 수 있습니다.",
  javaDriver:
    "JDK만 있으면 됩니다. GridJudge.java를 Main.java 옆에 두고 Eclipse나 아래 명령으로 실행하세요. Java 8에서는 먼저 컴파일하세요.",
  downloadJavaDriver: "GridJudge.java 내려받기",
  isProgram: "입력이 아니라 코드인 것 같아 어디로도 보내지 않았습니다.",
  moveToCode: "편집기로 옮기기",

  run: "실행",
  runHint: "예제와 내 입력으로 실행 (Ctrl+Shift+Enter)",
  runInput: "이 입력으로 실행",
  test: "테스트",
  testHint: "입력 수백 개로 테스트하고 틀린 이유 찾기 (Ctrl+Enter)",
  stop: "중지",
  noJob:
    "실행을 누르면 예제에 대한 출력을 보여 줍니다. 테스트를 누르면 작은 반례와 틀린 이유를 찾습니다. 코드가 격자를 출력하면 처음 틀린 격자도 보여 줍니다.",
  stale: "이 결과가 나온 뒤에 코드를 고쳤습니다.",
  stages: {
    server: "서버에서 테스트하는 중…",
    download: "실행 환경 내려받는 중:",
    start: "시작하는 중…",
    compile: "컴파일 중…",
    run: "실행 중…",
    suite: "테스트 세트 실행 중:",
    random: "무작위 케이스 실행 중:",
    shrink: "반례 줄이는 중:",
    probe: "원인 찾는 중:",
  },

  verdicts: {
    WA: "틀렸습니다.",
    RTE: "실행 중 오류가 났습니다.",
    TLE: "시간 초과입니다.",
    MLE: "메모리 초과입니다.",
    CE: "컴파일되지 않습니다.",
  },
  afterPassing: (passed, total) => `그 전까지 케이스 ${total}개 중 ${passed}개를 통과했습니다.`,
  failsAgain: "지난번 반례에서 여전히 실패합니다.",
  passed: (cases) => `케이스 ${cases}개를 모두 통과했습니다.`,
  notFullyTested: (passed, total) =>
    `끝까지 채점하지 못했습니다. 케이스 ${total}개 중 ${passed}개를 통과했고, 나머지는 여기서 채점할 수 없었습니다.`,
  timeUsed: (used, limit) => `이 브라우저에서 걸린 시간: ${used}초. 채점기의 제한은 ${limit}초입니다.`,
  timeOnServer: (used, limit) => `시간: ${used}초 (제한 ${limit}초).`,
  memoryUsed: (used, limit) => `메모리: ${used} MB 이상 (제한 ${limit} MB).`,
  failsEvenWithHelp: "이대로 제출하면 채점기가 받아 주지 않습니다. 그 점을 고쳐도 실패합니다.",
  trustYourJudge: "이 페이지는 자체 컴파일러를 쓰므로, 채점기에서 컴파일된다면 채점기를 믿으세요.",
  visualStudio:
    "scanf_s는 Visual Studio에만 있습니다. scanf를 쓰세요. Visual Studio에서는 첫 줄에 “#define _CRT_SECURE_NO_WARNINGS”를 넣으면 됩니다.",
  stopped: "중지했습니다.",
  stoppedAfter: (cases) => `처음 케이스 ${cases}개에서는 틀린 곳이 없었습니다.`,
  stoppedBeforeStart: "프로그램이 아직 시작되지 않았습니다.",
  stoppedInFirstRun: "첫 입력을 끝내지 못한 상태였습니다. 오래 걸렸다면 무한 루프가 없는지 살펴보세요.",
  rightButRefused: "답은 모두 맞지만, 이대로 제출하면 채점기가 받아 주지 않습니다.",
  failingInput: "반례",
  failuresShare: "실패한 입력의 공통점",
  goToLine: (line) => `${line}번째 줄로 이동`,
  yourInput: "내 입력",
  shownInput: "입력란의 입력",
  inputLeftOut: (why) => `내 입력에 오류가 있어 빼고 실행했습니다: ${why}`,
  stderr: "표준 오류",
  outputLost: "(프로그램을 중단해 출력이 남지 않았습니다)",
  nowTest: "입력 몇 개만으로는 맞는지 알 수 없습니다. 테스트를 눌러 수백 개로 확인하세요.",
  rewritten: (lines) =>
    `다음 줄을 같은 뜻으로 고쳐 쓴 사본을 실행했습니다: ${lines}. 채점기는 대개 그대로 받아 주지만 브라우저에서는 그대로 실행할 수 없습니다.`,

  obstacles: {
    compile: "컴파일에 실패했습니다.",
    unsupported:
      "아래 기능이 브라우저에 없어 테스트할 수 없습니다. 철자가 맞는지, 채점기에는 있는 기능인지 확인하세요.",
    noRuntime:
      "이 서버는 C와 C++를 제공하지 않습니다. 운영자가 --runtimes 옵션이나 full 타깃으로 빌드한 이미지로 추가할 수 있습니다.",
    download:
      "파일을 내려받지 못했습니다. 다시 시도하세요. 계속 실패하면 운영자가 --runtimes 폴더와, 프록시가 아래 경로를 전달하는지 확인해야 합니다.",
    cdn: "Python을 내려받지 못했습니다. 다시 시도하세요. 네트워크가 아래 주소를 막고 있다면 운영자가 --runtimes 옵션으로 Python을 직접 제공할 수 있습니다.",
    oldBrowser: "브라우저가 오래되어 이 언어를 실행할 수 없습니다. 브라우저를 업데이트하거나 다른 브라우저를 쓰세요.",
    sandbox: "이 브라우저에서 프로그램을 시작하지 못했습니다. 탭을 줄이고 다시 시도하세요.",
    server: "서버가 응답하지 않아 테스트를 중단했습니다. 다시 시도하세요.",
  },
};
