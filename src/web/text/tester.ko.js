// The words of "Test my program", in Korean.

/** @type {typeof import("./tester.en.js").testerEn} */
export const testerKo = {
  codeTitle: "내 코드 테스트",
  codeHint: "Python, C, C++, JavaScript 코드를 붙여 넣거나 파일을 끌어다 놓으세요. 디버그 출력은 그대로 두어도 됩니다.",
  privacy: "코드는 이 브라우저 안에서만 실행되고 밖으로 나가지 않습니다. 서버에는 출력과 오류 메시지만 보냅니다.",
  codeLanguage: "언어",
  recognised: (name) => `${name} (자동 인식)`,
  otherCode: "그 밖의 언어",
  chooseLanguage: "어떤 언어인지 알아보지 못했습니다. 위에서 골라 주세요.",
  runsElsewhere:
    "브라우저에서는 실행할 수 없는 언어입니다. 내 컴퓨터에 gridjudge를 설치하면 이 명령으로 테스트할 수 있습니다.",
  onYourMachine: "내 컴퓨터에 gridjudge를 설치하면 실제 컴파일러나 인터프리터로 테스트할 수 있습니다.",
  isProgram: "입력이 아니라 코드인 것 같아 어디로도 보내지 않았습니다.",
  moveToCode: "코드 테스트로 옮기기",
  test: "테스트",
  stop: "중지",
  stages: {
    download: "실행 환경 내려받는 중:",
    start: "시작하는 중…",
    compile: "컴파일 중…",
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
    SKIP: "여기서는 어떤 입력도 실행하지 못했습니다.",
  },
  afterPassing: (passed, total) => `그 전까지 케이스 ${total}개 중 ${passed}개를 통과했습니다.`,
  passed: (cases, skipped) =>
    skipped
      ? `케이스 ${cases}개를 통과했고, ${skipped}개는 테스트하지 못했습니다.`
      : `케이스 ${cases}개를 모두 통과했습니다.`,
  stopped: "중지했습니다.",
  stoppedAfter: (cases) => `처음 케이스 ${cases}개에서는 틀린 곳이 없었습니다.`,
  rightButRefused: "답은 모두 맞지만, 이대로 제출하면 채점기가 받아 주지 않습니다.",
  failingInput: "반례",
  failuresShare: "실패한 입력의 공통점",
  line: (line) => `${line}번째 줄`,

  testErrors: {
    compile: "여기서는 컴파일되지 않습니다. 채점기에서 컴파일된다면 채점기의 결과를 믿으세요.",
    unsupported:
      "아래 기능이 브라우저에 없어 테스트할 수 없습니다. 철자가 맞는지, 채점기에는 있는 기능인지 확인하세요.",
    noRuntime:
      "이 서버는 C와 C++를 제공하지 않습니다. 운영자가 --runtimes 옵션이나 full 타깃으로 빌드한 이미지로 추가할 수 있습니다.",
    download:
      "파일을 내려받지 못했습니다. 다시 시도하세요. 계속 실패하면 운영자가 --runtimes 폴더와, 프록시가 아래 경로를 전달하는지 확인해야 합니다.",
    cdn: "Python을 내려받지 못했습니다. 다시 시도하세요. 네트워크가 아래 주소를 막고 있다면 운영자가 --runtimes 옵션으로 Python을 직접 제공할 수 있습니다.",
    sandbox:
      "이 브라우저에서 프로그램을 시작하지 못했습니다. 탭을 줄이거나 최신 Chrome, Edge, Firefox에서 다시 시도하세요.",
    server: "서버가 응답하지 않아 테스트를 중단했습니다. 다시 시도하세요.",
  },
};
