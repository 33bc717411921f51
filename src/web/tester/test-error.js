/** Ends a test that cannot come to a report. */
export class TestBlocked extends Error {
  /** @param {import("./types.js").TestError} testError */
  constructor(testError) {
    super(testError.code);
    this.testError = testError;
  }
}
