// The exception that ends a job which cannot come to a report, such as for a source that does not compile.

export class Blocked extends Error {
  /** @param {import("./types.js").Obstacle} obstacle */
  constructor(obstacle) {
    super(obstacle.code);
    this.obstacle = obstacle;
  }
}
