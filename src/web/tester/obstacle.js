/** Ends a test that cannot come to a report. */
export class Blocked extends Error {
  /** @param {import("./types.js").Obstacle} obstacle */
  constructor(obstacle) {
    super(obstacle.code);
    this.obstacle = obstacle;
  }
}
