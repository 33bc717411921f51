openapi: 3.1.0
info:
  title: gridjudge
  version: 0.1.0
  description: 'An HTTP judge for three grid puzzles: scores, traces, test suites and the reason an answer is wrong. Every response depends on its request alone. Positions are `[row, col]`, counted from 0.'
  license:
    name: MIT
    identifier: MIT
servers:
- url: .
security:
- {}
- token: []
paths:
  /21609:
    post:
      tags:
      - '21609'
      operationId: solve_21609
      summary: Score a grid
      description: A body that starts with `{` or `[` is read as JSON, and any other as the puzzle's text form. `Content-Type` is ignored. An option in the body wins over the same option in the query.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - type: object
                description: Send `grid` or `input`.
                additionalProperties: false
                properties:
                  grid:
                    type:
                    - array
                    - 'null'
                    minItems: 1
                    maxItems: 64
                    items:
                      type: array
                      minItems: 1
                      maxItems: 64
                      items:
                        type: integer
                        minimum: -1
                        maximum: 15
                    description: A square.
                  input:
                    type:
                    - string
                    - 'null'
                    description: The text form, in place of `grid`.
                  n:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The number of rows; checked against the grid.
                  m:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The number of colours; by default the largest cell.
                  N:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The same as `n`.
                  M:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The same as `m`.
                  trace:
                    type:
                    - boolean
                    - 'null'
                    description: Include the game's rounds in the reply.
                  from_round:
                    type:
                    - integer
                    - 'null'
                    format: int64
                    description: The round that the trace starts from. The default is 1.
                    maximum: 4294967295
                    minimum: 1
                  strict:
                    type:
                    - boolean
                    - 'null'
                    description: Refuse a grid outside the contest limits.
                  format:
                    description: With `text`, the answer is plain text for a person, in which a trace is drawn.
                    type:
                    - string
                    - 'null'
                    enum:
                    - json
                    - text
                    - null
              - type: array
                minItems: 1
                maxItems: 64
                items:
                  type: array
                  minItems: 1
                  maxItems: 64
                  items:
                    type: integer
                    minimum: -1
                    maximum: 15
                description: A square.
            example:
              grid:
              - - 2
                - 2
                - -1
                - 3
                - 1
              - - 3
                - 3
                - 2
                - 0
                - -1
              - - 0
                - 0
                - 0
                - 1
                - 2
              - - -1
                - 3
                - 1
                - 3
                - 2
              - - 0
                - 3
                - 2
                - 2
                - 1
          text/plain:
            schema:
              type: string
            example: |
              5 3
              2 2 -1 3 1
              3 3 2 0 -1
              0 0 0 1 2
              -1 3 1 3 2
              0 3 2 2 1
      responses:
        '200':
          description: The score.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SharkAnswer'
              example:
                score: 77
                warnings: []
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/trace'
      - $ref: '#/components/parameters/from_round'
      - $ref: '#/components/parameters/strict'
      - $ref: '#/components/parameters/format'
      - $ref: '#/components/parameters/echo'
      - $ref: '#/components/parameters/lang'
    get:
      tags:
      - '21609'
      operationId: describe_21609
      summary: Read the statement
      description: Shark Middle School
      responses:
        '200':
          description: The statement, the limits, an example, the patterns and the known mistakes.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Description'
              example:
                id: '21609'
                title: Shark Middle School
                rules:
                - The board has N rows and N columns. Each cell holds a black block (-1), a rainbow block (0) or a normal block with a colour from 1 to M. Cells are adjacent when they share a side.
                - Start from a normal block and take every block that you can reach through its colour and through rainbows. If that makes two or more blocks, they are a group. The same rainbow may be in groups of several colours. A group's anchor is its topmost normal block, and the leftmost of those.
                - A round begins by choosing the largest group. Ties go to the one with more rainbows, then to the lower anchor, then to the anchor further right. The group is removed and scores the square of its size.
                - Then every block that is not black falls until it rests on another block or the floor, the board turns a quarter counter-clockwise, and the blocks fall once more.
                - Rounds go on while there is a group. The answer is the total score, which is 0 if no round is played.
                input_format: The first line holds N (1 ≤ N ≤ 20) and M (1 ≤ M ≤ 5). Then come N lines of N integers from -1 to M, with spaces between them.
                output_format: Print the answer, one integer.
                samples:
                - input: |
                    3 2
                    1 1 -1
                    0 2 2
                    1 -1 2
                  expected: 25
                  explanation: Both groups have four blocks and share the rainbow, so colour 2 wins on its lower anchor and scores 16. The three 1s then come together and score 9, which makes 25.
                - input: |
                    2 2
                    1 2
                    -1 1
                  expected: 0
                  explanation: The two 1s touch only at a corner, so there is no group and the answer is 0.
                header:
                - N
                - M
                limits:
                  contest:
                    min_side: 1
                    max_side: 20
                    max_cells: 400
                    min_value: -1
                    max_value: 5
                    mixed_values: false
                  service:
                    min_side: 1
                    max_side: 64
                    max_cells: 4096
                    min_value: -1
                    max_value: 15
                    mixed_values: false
                  square: true
                  odd_side: false
                  time_seconds: 1
                  memory_mb: 1024
                  by_language:
                  - language: c
                    time_seconds: 1.0
                    memory_mib: 1024
                    stack_mib: 1024
                  - language: cpp
                    time_seconds: 1.0
                    memory_mib: 1024
                    stack_mib: 1024
                  - language: java
                    time_seconds: 1.0
                    memory_mib: 2064
                    stack_mib: 16
                  - language: kotlin
                    time_seconds: 1.0
                    memory_mib: 2064
                    stack_mib: 16
                  - language: python
                    time_seconds: 5.0
                    memory_mib: 2080
                    stack_mib: 1024
                  - language: javascript
                    time_seconds: 1.0
                    memory_mib: 2048
                    stack_mib: 16
                example:
                  input: |
                    5 3
                    2 2 -1 3 1
                    3 3 2 0 -1
                    0 0 0 1 2
                    -1 3 1 3 2
                    0 3 2 2 1
                  grid:
                  - - 2
                    - 2
                    - -1
                    - 3
                    - 1
                  - - 3
                    - 3
                    - 2
                    - 0
                    - -1
                  - - 0
                    - 0
                    - 0
                    - 1
                    - 2
                  - - -1
                    - 3
                    - 1
                    - 3
                    - 2
                  - - 0
                    - 3
                    - 2
                    - 2
                    - 1
                  expected: 77
                phases:
                - removed
                - fallen
                - rotated
                - settled
                patterns:
                - id: random
                  about: Five colours, rainbows and black blocks, about equally likely.
                mistakes:
                - id: rainbow-stays-visited
                  title: A rainbow block is used by one group only
                  hint: 'Reread what a group is: one rainbow can be in groups of several colours at once. If it stays marked as visited after one search, the groups found later come out too small.'
                  counterexample:
                    input: |
                      2 2
                      1 2
                      0 2
                    expected: 9
                    output: 8
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /21609/judge:
    post:
      tags:
      - '21609'
      operationId: judge_21609
      summary: Judge a program's outputs
      description: The status is 200 for `AC` and for `WA`. An invalid case gets a 422 that points at it. The more small cases you send, the surer the diagnosis is.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Send `cases`, or the fields of a single case.
              additionalProperties: false
              properties:
                grid:
                  type:
                  - array
                  - 'null'
                  minItems: 1
                  maxItems: 64
                  items:
                    type: array
                    minItems: 1
                    maxItems: 64
                    items:
                      type: integer
                      minimum: -1
                      maximum: 15
                  description: A square.
                input:
                  type:
                  - string
                  - 'null'
                  description: The text form, in place of `grid`.
                n:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of rows; checked against the grid.
                m:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of colours; by default the largest cell.
                N:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `n`.
                M:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `m`.
                case:
                  type:
                  - string
                  - 'null'
                  description: The id of a suite case, in place of `grid` or `input`.
                output:
                  type:
                  - string
                  - number
                  - 'null'
                  description: What the program printed. It is split on white space and compared as text. Null is an empty output.
                seed:
                  type:
                  - integer
                  - 'null'
                  format: int64
                  description: The number that fixes every random choice. A private seed gives you inputs of your own.
                  default: 0
                  maximum: 9007199254740991
                  minimum: 0
                strict:
                  type:
                  - boolean
                  - 'null'
                  description: Refuse a grid outside the contest limits.
                cases:
                  type:
                  - array
                  - 'null'
                  minItems: 1
                  maxItems: 1000
                  items:
                    type: object
                    description: Send `output`, and one of `case`, `grid` and `input`.
                    additionalProperties: false
                    properties:
                      grid:
                        type:
                        - array
                        - 'null'
                        minItems: 1
                        maxItems: 64
                        items:
                          type: array
                          minItems: 1
                          maxItems: 64
                          items:
                            type: integer
                            minimum: -1
                            maximum: 15
                        description: A square.
                      input:
                        type:
                        - string
                        - 'null'
                        description: The text form, in place of `grid`.
                      n:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of rows; checked against the grid.
                      m:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of colours; by default the largest cell.
                      N:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `n`.
                      M:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `m`.
                      case:
                        type:
                        - string
                        - 'null'
                        description: The id of a suite case, in place of `grid` or `input`.
                      output:
                        type:
                        - string
                        - number
                        - 'null'
                        description: What the program printed. It is split on white space and compared as text. Null is an empty output.
            example:
              cases:
              - input: |
                  2 2
                  1 2
                  0 2
                output: |
                  8
      responses:
        '200':
          description: The verdicts, and the mistakes that they are consistent with.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Judgement'
              example:
                verdict: WA
                passed: 0
                total: 1
                results:
                - verdict: WA
                  expected: 9
                  reason: wrong-number
                diagnosis:
                - mistake: rainbow-stays-visited
                  title: A rainbow block is used by one group only
                  hint: 'Reread what a group is: one rainbow can be in groups of several colours at once. If it stays marked as visited after one search, the groups found later come out too small.'
                  evidence: 1
                  counterexample:
                    input: |
                      2 2
                      1 2
                      0 2
                    expected: 9
                    output: 8
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /21609/submit:
    post:
      tags:
      - '21609'
      operationId: submit_21609
      summary: Run a source, and get its verdict
      description: The server needs `--run-programs`, and otherwise answers 404. The status is 200 for every verdict. With `language` in the query, the body is the source itself. Otherwise it is JSON, and its options win over those of the query.
      requestBody:
        $ref: '#/components/requestBodies/submit'
      responses:
        '200':
          description: The report.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestReport'
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/language'
      - $ref: '#/components/parameters/seed'
      - $ref: '#/components/parameters/all'
      - $ref: '#/components/parameters/reveal'
      - $ref: '#/components/parameters/time_limit_seconds'
      - $ref: '#/components/parameters/memory_limit_mib'
      - name: format
        in: query
        required: false
        description: With `text`, the answer is only the report's text.
        schema:
          type: string
          enum:
          - json
          - text
      - $ref: '#/components/parameters/lang'
  /21609/test:
    post:
      tags:
      - '21609'
      operationId: test_21609
      summary: Test a program, a batch of inputs at a time
      description: Start with `{}` or a `seed`. Run the program on each input of `next`, and send the `runs` back with the `state`. Repeat until the reply has a `report`. You may send the runs of only the first few inputs.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: The first request of a test, or a later one.
              additionalProperties: false
              properties:
                seed:
                  type:
                  - integer
                  - 'null'
                  format: int64
                  description: The number that fixes every random choice. A private seed gives you inputs of your own.
                  maximum: 9007199254740991
                  minimum: 0
                all:
                  type:
                  - boolean
                  - 'null'
                  description: 'In the first request: run the whole suite even after a failure, so that it can be marked.'
                reveal:
                  description: How much a report gives away. With `verdict` it has no counterexample. With `input` it has one, but does not say what the fault is. With `all` it says all that is known.
                  type:
                  - string
                  - 'null'
                  enum:
                  - verdict
                  - input
                  - all
                  - null
                language:
                  description: A language that a program can be written in.
                  type:
                  - string
                  - 'null'
                  enum:
                  - c
                  - cpp
                  - java
                  - kotlin
                  - python
                  - javascript
                  - null
                time_limit_seconds:
                  type:
                  - number
                  - 'null'
                  format: double
                  description: 'In the first request: the time for one run, in place of the language''s.'
                  maximum: 3600
                  minimum: 0.01
                memory_limit_mib:
                  type:
                  - integer
                  - 'null'
                  format: int64
                  description: 'In the first request: the memory for one run, in place of the language''s.'
                  maximum: 1000000
                  minimum: 1
                input_urls:
                  type:
                  - boolean
                  - 'null'
                  description: 'In the first request: offer the suite''s large inputs as URLs that you can cache.'
                finish:
                  type:
                  - boolean
                  - 'null'
                  description: End the test now, and report what is known.
                cases:
                  type:
                  - array
                  - 'null'
                  maxItems: 100
                  items:
                    type: object
                    description: Send `grid` or `input`.
                    additionalProperties: false
                    properties:
                      grid:
                        type:
                        - array
                        - 'null'
                        minItems: 1
                        maxItems: 64
                        items:
                          type: array
                          minItems: 1
                          maxItems: 64
                          items:
                            type: integer
                            minimum: -1
                            maximum: 15
                        description: A square.
                      input:
                        type:
                        - string
                        - 'null'
                        description: The text form, in place of `grid`.
                      n:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of rows; checked against the grid.
                      m:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of colours; by default the largest cell.
                      N:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `n`.
                      M:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `m`.
                  description: 'In the first request: your own inputs, which run before the suite.'
                state:
                  type:
                  - string
                  - 'null'
                  description: 'In later requests: the `state` of the last reply.'
                runs:
                  type:
                  - array
                  - 'null'
                  items:
                    $ref: '#/components/schemas/Run'
                  description: 'In later requests: what the program did on the last reply''s inputs.'
                runner:
                  oneOf:
                  - $ref: '#/components/schemas/RunnerProfile'
                  - type: 'null'
            example:
              seed: 0
      responses:
        '200':
          description: The inputs to run next, or the report.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestReply'
              example:
                state: H4sI…
                stage: suite
                verdict: null
                next:
                - id: '0'
                  input: |
                    1 1
                    1
                  time_limit_seconds: 5.0
                  stop_after_seconds: 5.5
                report: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /21609/cases:
    get:
      tags:
      - '21609'
      operationId: list_cases_21609
      summary: List the test suite
      description: Every case is within the contest limits. For every seed, the suite catches every known mistake.
      responses:
        '200':
          description: The cases, without their inputs.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Suite'
              example:
                seed: 0
                cases:
                - id: least-singles-score
                  rows: 1
                  cols: 1
                  about: The smallest known input that exposes a common mistake.
                  catches:
                  - singles-score
                - id: one-black
                  rows: 1
                  cols: 1
                  about: There is no normal block, so no round is played.
                  catches: []
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - $ref: '#/components/parameters/lang'
  /21609/cases/{id}:
    get:
      tags:
      - '21609'
      operationId: get_case_21609
      summary: Get one case
      description: An id and a seed give the same bytes in every release.
      responses:
        '200':
          description: The input and its answer.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SolvedInput'
              example:
                id: least-singles-score
                input: |
                  1 1
                  1
                expected: 0
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - $ref: '#/components/parameters/id'
      - $ref: '#/components/parameters/lang'
  /21609/cases/{id}/input:
    get:
      tags:
      - '21609'
      operationId: get_case_input_21609
      summary: Get one case's input as text
      description: The text never changes, so the reply may be cached for good.
      responses:
        '200':
          description: The input.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            text/plain:
              schema:
                type: string
              example: |
                1 1
                1
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - $ref: '#/components/parameters/id'
      - $ref: '#/components/parameters/lang'
  /21609/generate:
    get:
      tags:
      - '21609'
      operationId: generate_21609
      summary: Generate an input
      description: A pattern, a size and a seed give the same bytes in every release.
      responses:
        '200':
          description: The input and its answer.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SolvedInput'
              example:
                input: |
                  3 4
                  4 4 0
                  2 -1 1
                  4 1 4
                expected: 9
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - name: pattern
        in: query
        required: false
        description: The kind of grid. The puzzle's statement describes each pattern.
        schema:
          type: string
          default: random
          enum:
          - random
          - colors-only
          - two-colors
          - rainbow-rich
          - black-rich
          - ties
          - bridges
          - ledges
          - long-game
          - patches
          - checkerboard
          - snake
          - comb
          - one-color
      - name: rows
        in: query
        required: false
        description: The number of rows. By default it is `cols`, or else 9.
        schema:
          type: integer
          minimum: 1
          maximum: 64
      - name: cols
        in: query
        required: false
        description: The number of columns. By default it is `rows`.
        schema:
          type: integer
          minimum: 1
          maximum: 64
      - $ref: '#/components/parameters/lang'
  /21609/export:
    get:
      tags:
      - '21609'
      operationId: export_21609
      summary: Export the suite for another judge
      description: The same format and seed always give the same bytes.
      responses:
        '200':
          description: A zip archive.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/zip:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - name: format
        in: query
        required: false
        description: The layout of the zip, which depends on the judge that will import it.
        schema:
          type: string
          enum:
          - flat
          - oj
          - kattis
          - domjudge
          - hydro
      - $ref: '#/components/parameters/lang'
  /21609/GridJudge.java:
    get:
      tags:
      - '21609'
      operationId: java_driver_21609
      summary: Download the driver for Java
      description: '`java GridJudge.java Main.java` tests a program against this server.'
      responses:
        '200':
          description: One Java source file.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            text/plain:
              schema:
                type: string
        '500':
          $ref: '#/components/responses/Error500'
      security: []
  /21609/diff:
    post:
      tags:
      - '21609'
      operationId: diff_21609
      summary: Find the first wrong step in a debug log
      description: A log that stops early, or that goes on after the game's end, is a difference too. The grid may have up to 1000000 cells.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Send `log`, and `grid` or `input`.
              additionalProperties: false
              properties:
                grid:
                  type:
                  - array
                  - 'null'
                  minItems: 1
                  maxItems: 64
                  items:
                    type: array
                    minItems: 1
                    maxItems: 64
                    items:
                      type: integer
                      minimum: -1
                      maximum: 15
                  description: A square.
                input:
                  type:
                  - string
                  - 'null'
                  description: The text form, in place of `grid`.
                n:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of rows; checked against the grid.
                m:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of colours; by default the largest cell.
                N:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `n`.
                M:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `m`.
                log:
                  type:
                  - string
                  - 'null'
                  description: What the program printed. Boards are picked out, as rows of numbers or as list prints.
                phases:
                  type:
                  - array
                  - 'null'
                  items:
                    type: string
                    enum:
                    - removed
                    - fallen
                    - rotated
                    - settled
                  description: The boards that the log holds for each round; worked out if absent.
                  minItems: 1
            example:
              input: |
                2 2
                1 2
                0 2
              log: |-
                [[None, 2], [None, 2]]
                [[None, 2], [None, 2]]
                [[2, 2], [None, None]]
                [[None, None], [2, 2]]
      responses:
        '200':
          description: Where the log first differs from the right game.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Diff'
              example:
                boards_read: 4
                boards_ignored: 0
                last_right: null
                first_difference:
                  round: 1
                  phase: removed
                  possible_phases:
                  - removed
                  cells:
                  - - 0
                    - 0
                  - - 0
                    - 1
                  - - 1
                    - 1
                  expected:
                  - - 1
                    - null
                  - - null
                    - null
                  actual:
                  - - null
                    - 2
                  - - null
                    - 2
                guide:
                  text: It is what removing another group gives. Reread how you find, choose and remove a group.
                  shown:
                    round: 1
                    phase: removed
                  before:
                  - - 1
                    - 2
                  - - 0
                    - 2
                phases:
                - removed
                - fallen
                - rotated
                - settled
                diagnosis:
                - mistake: rainbow-stays-visited
                  title: A rainbow block is used by one group only
                  hint: 'Reread what a group is: one rainbow can be in groups of several colours at once. If it stays marked as visited after one search, the groups found later come out too small.'
                  evidence: 1
                  counterexample:
                    input: |
                      2 2
                      1 2
                      0 2
                    expected: 9
                    output: 8
                warnings: []
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /harmony:
    post:
      tags:
      - harmony
      operationId: solve_harmony
      summary: Score a grid
      description: A body that starts with `{` or `[` is read as JSON, and any other as the puzzle's text form. `Content-Type` is ignored. An option in the body wins over the same option in the query.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - type: object
                description: Send `grid` or `input`.
                additionalProperties: false
                properties:
                  grid:
                    type:
                    - array
                    - 'null'
                    minItems: 1
                    maxItems: 255
                    items:
                      type: array
                      minItems: 1
                      maxItems: 255
                      items:
                        type: integer
                        minimum: 1
                        maximum: 100
                    description: A square with an odd side.
                  input:
                    type:
                    - string
                    - 'null'
                    description: The text form, in place of `grid`.
                  n:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The number of rows; checked against the grid.
                  m:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The number of columns; checked against the grid.
                  N:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The same as `n`.
                  M:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The same as `m`.
                  trace:
                    type:
                    - boolean
                    - 'null'
                    description: Include the game's rounds in the reply.
                  from_round:
                    type:
                    - integer
                    - 'null'
                    format: int64
                    description: The round that the trace starts from. The default is 1.
                    maximum: 4294967295
                    minimum: 1
                  strict:
                    type:
                    - boolean
                    - 'null'
                    description: Refuse a grid outside the contest limits.
                  format:
                    description: With `text`, the answer is plain text for a person, in which a trace is drawn.
                    type:
                    - string
                    - 'null'
                    enum:
                    - json
                    - text
                    - null
              - type: array
                minItems: 1
                maxItems: 255
                items:
                  type: array
                  minItems: 1
                  maxItems: 255
                  items:
                    type: integer
                    minimum: 1
                    maximum: 100
                description: A square with an odd side.
            example:
              grid:
              - - 1
                - 2
                - 2
                - 3
                - 3
              - - 2
                - 2
                - 2
                - 3
                - 3
              - - 2
                - 2
                - 1
                - 3
                - 1
              - - 2
                - 2
                - 1
                - 1
                - 1
              - - 2
                - 2
                - 1
                - 1
                - 1
          text/plain:
            schema:
              type: string
            example: |
              5
              1 2 2 3 3
              2 2 2 3 3
              2 2 1 3 1
              2 2 1 1 1
              2 2 1 1 1
      responses:
        '200':
          description: The score.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HarmonyAnswer'
              example:
                score: 1771
                warnings: []
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/trace'
      - $ref: '#/components/parameters/from_round'
      - $ref: '#/components/parameters/strict'
      - $ref: '#/components/parameters/format'
      - $ref: '#/components/parameters/echo'
      - $ref: '#/components/parameters/lang'
    get:
      tags:
      - harmony
      operationId: describe_harmony
      summary: Read the statement
      description: Artistry
      responses:
        '200':
          description: The statement, the limits, an example, the patterns and the known mistakes.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Description'
              example:
                id: harmony
                title: Artistry
                rules:
                - A picture has n rows and n columns of numbers, and n is odd. Cells with the same number that are linked through shared sides make one group.
                - Two groups a and b score (size of a + size of b) × number in a × number in b × the sides that they share. A picture scores the sum over all pairs of groups, each pair counted once.
                - In a rotation, the cross made of the middle row and the middle column turns a quarter counter-clockwise. The four squares around it each stay in their corner and turn a quarter clockwise.
                - 'The answer is the sum of four pictures'' scores: the one given, and those after one, two and three rotations.'
                input_format: The first line holds an odd n (3 ≤ n ≤ 29). Then come n lines of n integers from 1 to 10, with spaces between them.
                output_format: Print the answer, one integer.
                samples:
                - input: |
                    3
                    1 1 1
                    1 2 1
                    1 1 1
                  expected: 288
                  explanation: The two groups share four sides and score (8 + 1) × 1 × 2 × 4 = 72. No rotation changes the picture, so the answer is 288.
                - input: |
                    3
                    1 2 2
                    1 1 1
                    1 1 1
                  expected: 268
                  explanation: One 2 goes round with the cross and the other stays in its corner. The four pictures score 54, 80, 80 and 54, which makes 268.
                header:
                - n
                limits:
                  contest:
                    min_side: 3
                    max_side: 29
                    max_cells: 841
                    min_value: 1
                    max_value: 10
                    mixed_values: false
                  service:
                    min_side: 1
                    max_side: 255
                    max_cells: 65025
                    min_value: 1
                    max_value: 100
                    mixed_values: false
                  square: true
                  odd_side: true
                  time_seconds: 1
                  memory_mb: 80
                  by_language:
                  - language: c
                    time_seconds: 1.0
                    memory_mib: 80
                    stack_mib: 80
                  - language: cpp
                    time_seconds: 1.0
                    memory_mib: 80
                    stack_mib: 80
                  - language: java
                    time_seconds: 3.0
                    memory_mib: 176
                    stack_mib: 16
                  - language: kotlin
                    time_seconds: 3.0
                    memory_mib: 176
                    stack_mib: 16
                  - language: python
                    time_seconds: 5.0
                    memory_mib: 192
                    stack_mib: 80
                  - language: javascript
                    time_seconds: 5.0
                    memory_mib: 160
                    stack_mib: 16
                example:
                  input: |
                    5
                    1 2 2 3 3
                    2 2 2 3 3
                    2 2 1 3 1
                    2 2 1 1 1
                    2 2 1 1 1
                  grid:
                  - - 1
                    - 2
                    - 2
                    - 3
                    - 3
                  - - 2
                    - 2
                    - 2
                    - 3
                    - 3
                  - - 2
                    - 2
                    - 1
                    - 3
                    - 1
                  - - 2
                    - 2
                    - 1
                    - 1
                    - 1
                  - - 2
                    - 2
                    - 1
                    - 1
                    - 1
                  expected: 1771
                phases:
                - picture
                - labels
                patterns:
                - id: random
                  about: 'Noise in ten values: many small groups, and a great many pairs.'
                mistakes:
                - id: square-centre-lost
                  title: A square's centre is lost in the rotation
                  hint: 'Reread the rotation: every cell of a square takes part. When n is 3, 7, 11 and so on, a square has a centre cell, and turning ring by ring into a new array leaves it 0.'
                  counterexample:
                    input: |
                      3
                      1 1 1
                      1 1 2
                      1 1 1
                    expected: 216
                    output: 84
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /harmony/judge:
    post:
      tags:
      - harmony
      operationId: judge_harmony
      summary: Judge a program's outputs
      description: The status is 200 for `AC` and for `WA`. An invalid case gets a 422 that points at it. The more small cases you send, the surer the diagnosis is.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Send `cases`, or the fields of a single case.
              additionalProperties: false
              properties:
                grid:
                  type:
                  - array
                  - 'null'
                  minItems: 1
                  maxItems: 255
                  items:
                    type: array
                    minItems: 1
                    maxItems: 255
                    items:
                      type: integer
                      minimum: 1
                      maximum: 100
                  description: A square with an odd side.
                input:
                  type:
                  - string
                  - 'null'
                  description: The text form, in place of `grid`.
                n:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of rows; checked against the grid.
                m:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of columns; checked against the grid.
                N:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `n`.
                M:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `m`.
                case:
                  type:
                  - string
                  - 'null'
                  description: The id of a suite case, in place of `grid` or `input`.
                output:
                  type:
                  - string
                  - number
                  - 'null'
                  description: What the program printed. It is split on white space and compared as text. Null is an empty output.
                seed:
                  type:
                  - integer
                  - 'null'
                  format: int64
                  description: The number that fixes every random choice. A private seed gives you inputs of your own.
                  default: 0
                  maximum: 9007199254740991
                  minimum: 0
                strict:
                  type:
                  - boolean
                  - 'null'
                  description: Refuse a grid outside the contest limits.
                cases:
                  type:
                  - array
                  - 'null'
                  minItems: 1
                  maxItems: 1000
                  items:
                    type: object
                    description: Send `output`, and one of `case`, `grid` and `input`.
                    additionalProperties: false
                    properties:
                      grid:
                        type:
                        - array
                        - 'null'
                        minItems: 1
                        maxItems: 255
                        items:
                          type: array
                          minItems: 1
                          maxItems: 255
                          items:
                            type: integer
                            minimum: 1
                            maximum: 100
                        description: A square with an odd side.
                      input:
                        type:
                        - string
                        - 'null'
                        description: The text form, in place of `grid`.
                      n:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of rows; checked against the grid.
                      m:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of columns; checked against the grid.
                      N:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `n`.
                      M:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `m`.
                      case:
                        type:
                        - string
                        - 'null'
                        description: The id of a suite case, in place of `grid` or `input`.
                      output:
                        type:
                        - string
                        - number
                        - 'null'
                        description: What the program printed. It is split on white space and compared as text. Null is an empty output.
            example:
              cases:
              - input: |
                  3
                  1 1 1
                  1 1 2
                  1 1 1
                output: |
                  84
      responses:
        '200':
          description: The verdicts, and the mistakes that they are consistent with.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Judgement'
              example:
                verdict: WA
                passed: 0
                total: 1
                results:
                - verdict: WA
                  expected: 216
                  reason: wrong-number
                diagnosis:
                - mistake: square-centre-lost
                  title: A square's centre is lost in the rotation
                  hint: 'Reread the rotation: every cell of a square takes part. When n is 3, 7, 11 and so on, a square has a centre cell, and turning ring by ring into a new array leaves it 0.'
                  evidence: 1
                  counterexample:
                    input: |
                      3
                      1 1 1
                      1 1 2
                      1 1 1
                    expected: 216
                    output: 84
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /harmony/submit:
    post:
      tags:
      - harmony
      operationId: submit_harmony
      summary: Run a source, and get its verdict
      description: The server needs `--run-programs`, and otherwise answers 404. The status is 200 for every verdict. With `language` in the query, the body is the source itself. Otherwise it is JSON, and its options win over those of the query.
      requestBody:
        $ref: '#/components/requestBodies/submit'
      responses:
        '200':
          description: The report.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestReport'
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/language'
      - $ref: '#/components/parameters/seed'
      - $ref: '#/components/parameters/all'
      - $ref: '#/components/parameters/reveal'
      - $ref: '#/components/parameters/time_limit_seconds'
      - $ref: '#/components/parameters/memory_limit_mib'
      - name: format
        in: query
        required: false
        description: With `text`, the answer is only the report's text.
        schema:
          type: string
          enum:
          - json
          - text
      - $ref: '#/components/parameters/lang'
  /harmony/test:
    post:
      tags:
      - harmony
      operationId: test_harmony
      summary: Test a program, a batch of inputs at a time
      description: Start with `{}` or a `seed`. Run the program on each input of `next`, and send the `runs` back with the `state`. Repeat until the reply has a `report`. You may send the runs of only the first few inputs.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: The first request of a test, or a later one.
              additionalProperties: false
              properties:
                seed:
                  type:
                  - integer
                  - 'null'
                  format: int64
                  description: The number that fixes every random choice. A private seed gives you inputs of your own.
                  maximum: 9007199254740991
                  minimum: 0
                all:
                  type:
                  - boolean
                  - 'null'
                  description: 'In the first request: run the whole suite even after a failure, so that it can be marked.'
                reveal:
                  description: How much a report gives away. With `verdict` it has no counterexample. With `input` it has one, but does not say what the fault is. With `all` it says all that is known.
                  type:
                  - string
                  - 'null'
                  enum:
                  - verdict
                  - input
                  - all
                  - null
                language:
                  description: A language that a program can be written in.
                  type:
                  - string
                  - 'null'
                  enum:
                  - c
                  - cpp
                  - java
                  - kotlin
                  - python
                  - javascript
                  - null
                time_limit_seconds:
                  type:
                  - number
                  - 'null'
                  format: double
                  description: 'In the first request: the time for one run, in place of the language''s.'
                  maximum: 3600
                  minimum: 0.01
                memory_limit_mib:
                  type:
                  - integer
                  - 'null'
                  format: int64
                  description: 'In the first request: the memory for one run, in place of the language''s.'
                  maximum: 1000000
                  minimum: 1
                input_urls:
                  type:
                  - boolean
                  - 'null'
                  description: 'In the first request: offer the suite''s large inputs as URLs that you can cache.'
                finish:
                  type:
                  - boolean
                  - 'null'
                  description: End the test now, and report what is known.
                cases:
                  type:
                  - array
                  - 'null'
                  maxItems: 100
                  items:
                    type: object
                    description: Send `grid` or `input`.
                    additionalProperties: false
                    properties:
                      grid:
                        type:
                        - array
                        - 'null'
                        minItems: 1
                        maxItems: 255
                        items:
                          type: array
                          minItems: 1
                          maxItems: 255
                          items:
                            type: integer
                            minimum: 1
                            maximum: 100
                        description: A square with an odd side.
                      input:
                        type:
                        - string
                        - 'null'
                        description: The text form, in place of `grid`.
                      n:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of rows; checked against the grid.
                      m:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of columns; checked against the grid.
                      N:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `n`.
                      M:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `m`.
                  description: 'In the first request: your own inputs, which run before the suite.'
                state:
                  type:
                  - string
                  - 'null'
                  description: 'In later requests: the `state` of the last reply.'
                runs:
                  type:
                  - array
                  - 'null'
                  items:
                    $ref: '#/components/schemas/Run'
                  description: 'In later requests: what the program did on the last reply''s inputs.'
                runner:
                  oneOf:
                  - $ref: '#/components/schemas/RunnerProfile'
                  - type: 'null'
            example:
              seed: 0
      responses:
        '200':
          description: The inputs to run next, or the report.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestReply'
              example:
                state: H4sI…
                stage: suite
                verdict: null
                next:
                - id: '0'
                  input: |
                    3
                    1 1 1
                    1 1 2
                    1 1 1
                  time_limit_seconds: 5.0
                  stop_after_seconds: 5.5
                report: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /harmony/cases:
    get:
      tags:
      - harmony
      operationId: list_cases_harmony
      summary: List the test suite
      description: Every case is within the contest limits. For every seed, the suite catches every known mistake.
      responses:
        '200':
          description: The cases, without their inputs.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Suite'
              example:
                seed: 0
                cases:
                - id: least-square-centre-lost
                  rows: 3
                  cols: 3
                  about: The smallest known input that exposes a common mistake.
                  catches:
                  - square-centre-lost
                  - three-pictures
                  - sides-counted-twice
                  - one-side-per-pair
                - id: least-three-pictures
                  rows: 3
                  cols: 3
                  about: The smallest known input that exposes a common mistake.
                  catches:
                  - square-centre-lost
                  - three-pictures
                  - sides-counted-twice
                  - one-side-per-pair
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - $ref: '#/components/parameters/lang'
  /harmony/cases/{id}:
    get:
      tags:
      - harmony
      operationId: get_case_harmony
      summary: Get one case
      description: An id and a seed give the same bytes in every release.
      responses:
        '200':
          description: The input and its answer.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SolvedInput'
              example:
                id: least-square-centre-lost
                input: |
                  3
                  1 1 1
                  1 1 2
                  1 1 1
                expected: 216
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - name: id
        in: path
        required: true
        description: An id from the list of cases.
        schema:
          type: string
          examples:
          - least-square-centre-lost
      - $ref: '#/components/parameters/lang'
  /harmony/cases/{id}/input:
    get:
      tags:
      - harmony
      operationId: get_case_input_harmony
      summary: Get one case's input as text
      description: The text never changes, so the reply may be cached for good.
      responses:
        '200':
          description: The input.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            text/plain:
              schema:
                type: string
              example: |
                3
                1 1 1
                1 1 2
                1 1 1
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - name: id
        in: path
        required: true
        description: An id from the list of cases.
        schema:
          type: string
          examples:
          - least-square-centre-lost
      - $ref: '#/components/parameters/lang'
  /harmony/generate:
    get:
      tags:
      - harmony
      operationId: generate_harmony
      summary: Generate an input
      description: A pattern, a size and a seed give the same bytes in every release.
      responses:
        '200':
          description: The input and its answer.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SolvedInput'
              example:
                input: |
                  3
                  3 5 8
                  1 4 1
                  8 8 10
                expected: 2076
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - name: pattern
        in: query
        required: false
        description: The kind of grid. The puzzle's statement describes each pattern.
        schema:
          type: string
          default: random
          enum:
          - random
          - two-values
          - three-values
          - patches
          - specks
          - checkerboard
          - all-singles
          - snake
          - comb
          - rings
          - one-value
          - high-score
      - name: rows
        in: query
        required: false
        description: The number of rows. By default it is `cols`, or else 9.
        schema:
          type: integer
          minimum: 1
          maximum: 255
      - name: cols
        in: query
        required: false
        description: The number of columns. By default it is `rows`.
        schema:
          type: integer
          minimum: 1
          maximum: 255
      - $ref: '#/components/parameters/lang'
  /harmony/export:
    get:
      tags:
      - harmony
      operationId: export_harmony
      summary: Export the suite for another judge
      description: The same format and seed always give the same bytes.
      responses:
        '200':
          description: A zip archive.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/zip:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - name: format
        in: query
        required: false
        description: The layout of the zip, which depends on the judge that will import it.
        schema:
          type: string
          enum:
          - flat
          - oj
          - kattis
          - domjudge
          - hydro
      - $ref: '#/components/parameters/lang'
  /harmony/GridJudge.java:
    get:
      tags:
      - harmony
      operationId: java_driver_harmony
      summary: Download the driver for Java
      description: '`java GridJudge.java Main.java` tests a program against this server.'
      responses:
        '200':
          description: One Java source file.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            text/plain:
              schema:
                type: string
        '500':
          $ref: '#/components/responses/Error500'
      security: []
  /harmony/diff:
    post:
      tags:
      - harmony
      operationId: diff_harmony
      summary: Find the first wrong step in a debug log
      description: A log that stops early, or that goes on after the game's end, is a difference too. The grid may have up to 1000000 cells.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Send `log`, and `grid` or `input`.
              additionalProperties: false
              properties:
                grid:
                  type:
                  - array
                  - 'null'
                  minItems: 1
                  maxItems: 255
                  items:
                    type: array
                    minItems: 1
                    maxItems: 255
                    items:
                      type: integer
                      minimum: 1
                      maximum: 100
                  description: A square with an odd side.
                input:
                  type:
                  - string
                  - 'null'
                  description: The text form, in place of `grid`.
                n:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of rows; checked against the grid.
                m:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of columns; checked against the grid.
                N:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `n`.
                M:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `m`.
                log:
                  type:
                  - string
                  - 'null'
                  description: What the program printed. Boards are picked out, as rows of numbers or as list prints.
                phases:
                  type:
                  - array
                  - 'null'
                  items:
                    type: string
                    enum:
                    - picture
                    - labels
                  description: The boards that the log holds for each round; worked out if absent.
                  minItems: 1
            example:
              input: |
                3
                1 1 1
                1 1 2
                1 1 1
              log: |-
                [[1, 1, 1], [1, 1, 2], [1, 1, 1]]
                [[1, 1, 1], [1, 1, 2], [1, 1, 1]]
                [[0, 2, 0], [1, 1, 1], [0, 1, 0]]
                [[1, 2, 3], [4, 4, 4], [5, 4, 6]]
      responses:
        '200':
          description: Where the log first differs from the right game.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Diff'
              example:
                boards_read: 2
                boards_ignored: 2
                last_right:
                  round: 1
                  phase: picture
                first_difference: null
                guide: null
                phases:
                - picture
                - labels
                diagnosis: []
                warnings:
                - code: ambiguous-log
                  detail: a right program and a wrong one could both print this log, because the input is too small or too symmetrical, or the log is too short; try a larger input
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /16932:
    post:
      tags:
      - '16932'
      operationId: solve_16932
      summary: Score a grid
      description: A body that starts with `{` or `[` is read as JSON, and any other as the puzzle's text form. `Content-Type` is ignored. An option in the body wins over the same option in the query.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - type: object
                description: Send `grid` or `input`.
                additionalProperties: false
                properties:
                  grid:
                    type:
                    - array
                    - 'null'
                    minItems: 1
                    maxItems: 10000
                    items:
                      type: array
                      minItems: 1
                      maxItems: 10000
                      items:
                        type: integer
                        minimum: 0
                        maximum: 1
                    description: Rows of equal length, with at most 10240000 cells in all.
                  input:
                    type:
                    - string
                    - 'null'
                    description: The text form, in place of `grid`.
                  n:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The number of rows; checked against the grid.
                  m:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The number of columns; checked against the grid.
                  N:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The same as `n`.
                  M:
                    type:
                    - integer
                    - 'null'
                    minimum: 1
                    description: The same as `m`.
                  trace:
                    type:
                    - boolean
                    - 'null'
                    description: Include the game's rounds in the reply.
                  from_round:
                    type:
                    - integer
                    - 'null'
                    format: int64
                    description: The round that the trace starts from. The default is 1.
                    maximum: 4294967295
                    minimum: 1
                  strict:
                    type:
                    - boolean
                    - 'null'
                    description: Refuse a grid outside the contest limits.
                  format:
                    description: With `text`, the answer is plain text for a person, in which a trace is drawn.
                    type:
                    - string
                    - 'null'
                    enum:
                    - json
                    - text
                    - null
              - type: array
                minItems: 1
                maxItems: 10000
                items:
                  type: array
                  minItems: 1
                  maxItems: 10000
                  items:
                    type: integer
                    minimum: 0
                    maximum: 1
                description: Rows of equal length, with at most 10240000 cells in all.
            example:
              grid:
              - - 1
                - 1
                - 0
                - 0
              - - 1
                - 0
                - 1
                - 0
              - - 1
                - 0
                - 1
                - 0
              - - 0
                - 1
                - 1
                - 0
              - - 1
                - 0
                - 0
                - 1
          text/plain:
            schema:
              type: string
            example: |
              5 4
              1 1 0 0
              1 0 1 0
              1 0 1 0
              0 1 1 0
              1 0 0 1
      responses:
        '200':
          description: The score.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShapeAnswer'
              example:
                score: 10
                warnings: []
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/trace'
      - $ref: '#/components/parameters/from_round'
      - $ref: '#/components/parameters/strict'
      - $ref: '#/components/parameters/format'
      - $ref: '#/components/parameters/echo'
      - $ref: '#/components/parameters/lang'
    get:
      tags:
      - '16932'
      operationId: describe_16932
      summary: Read the statement
      description: Making a Shape
      responses:
        '200':
          description: The statement, the limits, an example, the patterns and the known mistakes.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Description'
              example:
                id: '16932'
                title: Making a Shape
                rules:
                - The grid has N rows and M columns of 0s and 1s. The 1s that are linked through shared sides make one shape, and its size is their number.
                - Change one 0 to 1. The answer is the size of the largest shape that this can give.
                - The contest always has both values. Outside it, a grid of 0s scores 1, and a grid of 1s scores N × M with no cell changed.
                input_format: The first line holds N (2 ≤ N ≤ 1000) and M (2 ≤ M ≤ 1000). Then come N lines of M integers from 0 to 1, with spaces between them. Each value appears at least once.
                output_format: Print the answer, one integer.
                samples:
                - input: |
                    3 3
                    1 0 1
                    1 0 0
                    0 1 1
                  expected: 5
                  explanation: 'Changing the middle cell joins two shapes of two cells each: 2 + 2 + 1 = 5.'
                - input: |
                    2 3
                    1 0 1
                    1 1 1
                  expected: 6
                  explanation: 'The 0 touches the same shape on three sides, and that shape counts once: 5 + 1 = 6.'
                header:
                - N
                - M
                limits:
                  contest:
                    min_side: 2
                    max_side: 1000
                    max_cells: 1000000
                    min_value: 0
                    max_value: 1
                    mixed_values: true
                  service:
                    min_side: 1
                    max_side: 10000
                    max_cells: 10240000
                    min_value: 0
                    max_value: 1
                    mixed_values: false
                  square: false
                  odd_side: false
                  time_seconds: 2
                  memory_mb: 512
                  by_language:
                  - language: c
                    time_seconds: 2.0
                    memory_mib: 512
                    stack_mib: 512
                  - language: cpp
                    time_seconds: 2.0
                    memory_mib: 512
                    stack_mib: 512
                  - language: java
                    time_seconds: 5.0
                    memory_mib: 1040
                    stack_mib: 512
                  - language: kotlin
                    time_seconds: 5.0
                    memory_mib: 1040
                    stack_mib: 512
                  - language: python
                    time_seconds: 8.0
                    memory_mib: 1056
                    stack_mib: 512
                  - language: javascript
                    time_seconds: 8.0
                    memory_mib: 1024
                    stack_mib: 512
                example:
                  input: |
                    5 4
                    1 1 0 0
                    1 0 1 0
                    1 0 1 0
                    0 1 1 0
                    1 0 0 1
                  grid:
                  - - 1
                    - 1
                    - 0
                    - 0
                  - - 1
                    - 0
                    - 1
                    - 0
                  - - 1
                    - 0
                    - 1
                    - 0
                  - - 0
                    - 1
                    - 1
                    - 0
                  - - 1
                    - 0
                    - 0
                    - 1
                  expected: 10
                phases:
                - labels
                patterns:
                - id: random
                  about: Noise in which half the cells are 1.
                mistakes:
                - id: shape-added-twice
                  title: A shape is added once for each side it touches
                  hint: 'Reread what a shape is: one shape can wrap round a 0 and touch it on several sides, and it is still one shape. Give shapes ids, and add each id once.'
                  counterexample:
                    input: |
                      2 2
                      0 1
                      1 1
                    expected: 4
                    output: 7
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /16932/judge:
    post:
      tags:
      - '16932'
      operationId: judge_16932
      summary: Judge a program's outputs
      description: The status is 200 for `AC` and for `WA`. An invalid case gets a 422 that points at it. The more small cases you send, the surer the diagnosis is.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Send `cases`, or the fields of a single case.
              additionalProperties: false
              properties:
                grid:
                  type:
                  - array
                  - 'null'
                  minItems: 1
                  maxItems: 10000
                  items:
                    type: array
                    minItems: 1
                    maxItems: 10000
                    items:
                      type: integer
                      minimum: 0
                      maximum: 1
                  description: Rows of equal length, with at most 10240000 cells in all.
                input:
                  type:
                  - string
                  - 'null'
                  description: The text form, in place of `grid`.
                n:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of rows; checked against the grid.
                m:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of columns; checked against the grid.
                N:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `n`.
                M:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `m`.
                case:
                  type:
                  - string
                  - 'null'
                  description: The id of a suite case, in place of `grid` or `input`.
                output:
                  type:
                  - string
                  - number
                  - 'null'
                  description: What the program printed. It is split on white space and compared as text. Null is an empty output.
                seed:
                  type:
                  - integer
                  - 'null'
                  format: int64
                  description: The number that fixes every random choice. A private seed gives you inputs of your own.
                  default: 0
                  maximum: 9007199254740991
                  minimum: 0
                strict:
                  type:
                  - boolean
                  - 'null'
                  description: Refuse a grid outside the contest limits.
                cases:
                  type:
                  - array
                  - 'null'
                  minItems: 1
                  maxItems: 1000
                  items:
                    type: object
                    description: Send `output`, and one of `case`, `grid` and `input`.
                    additionalProperties: false
                    properties:
                      grid:
                        type:
                        - array
                        - 'null'
                        minItems: 1
                        maxItems: 10000
                        items:
                          type: array
                          minItems: 1
                          maxItems: 10000
                          items:
                            type: integer
                            minimum: 0
                            maximum: 1
                        description: Rows of equal length, with at most 10240000 cells in all.
                      input:
                        type:
                        - string
                        - 'null'
                        description: The text form, in place of `grid`.
                      n:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of rows; checked against the grid.
                      m:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of columns; checked against the grid.
                      N:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `n`.
                      M:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `m`.
                      case:
                        type:
                        - string
                        - 'null'
                        description: The id of a suite case, in place of `grid` or `input`.
                      output:
                        type:
                        - string
                        - number
                        - 'null'
                        description: What the program printed. It is split on white space and compared as text. Null is an empty output.
            example:
              cases:
              - input: |
                  2 2
                  0 1
                  1 1
                output: |
                  7
      responses:
        '200':
          description: The verdicts, and the mistakes that they are consistent with.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Judgement'
              example:
                verdict: WA
                passed: 0
                total: 1
                results:
                - verdict: WA
                  expected: 4
                  reason: wrong-number
                diagnosis:
                - mistake: shape-added-twice
                  title: A shape is added once for each side it touches
                  hint: 'Reread what a shape is: one shape can wrap round a 0 and touch it on several sides, and it is still one shape. Give shapes ids, and add each id once.'
                  evidence: 1
                  counterexample:
                    input: |
                      2 2
                      0 1
                      1 1
                    expected: 4
                    output: 7
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /16932/submit:
    post:
      tags:
      - '16932'
      operationId: submit_16932
      summary: Run a source, and get its verdict
      description: The server needs `--run-programs`, and otherwise answers 404. The status is 200 for every verdict. With `language` in the query, the body is the source itself. Otherwise it is JSON, and its options win over those of the query.
      requestBody:
        $ref: '#/components/requestBodies/submit'
      responses:
        '200':
          description: The report.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestReport'
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/language'
      - $ref: '#/components/parameters/seed'
      - $ref: '#/components/parameters/all'
      - $ref: '#/components/parameters/reveal'
      - $ref: '#/components/parameters/time_limit_seconds'
      - $ref: '#/components/parameters/memory_limit_mib'
      - name: format
        in: query
        required: false
        description: With `text`, the answer is only the report's text.
        schema:
          type: string
          enum:
          - json
          - text
      - $ref: '#/components/parameters/lang'
  /16932/test:
    post:
      tags:
      - '16932'
      operationId: test_16932
      summary: Test a program, a batch of inputs at a time
      description: Start with `{}` or a `seed`. Run the program on each input of `next`, and send the `runs` back with the `state`. Repeat until the reply has a `report`. You may send the runs of only the first few inputs.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: The first request of a test, or a later one.
              additionalProperties: false
              properties:
                seed:
                  type:
                  - integer
                  - 'null'
                  format: int64
                  description: The number that fixes every random choice. A private seed gives you inputs of your own.
                  maximum: 9007199254740991
                  minimum: 0
                all:
                  type:
                  - boolean
                  - 'null'
                  description: 'In the first request: run the whole suite even after a failure, so that it can be marked.'
                reveal:
                  description: How much a report gives away. With `verdict` it has no counterexample. With `input` it has one, but does not say what the fault is. With `all` it says all that is known.
                  type:
                  - string
                  - 'null'
                  enum:
                  - verdict
                  - input
                  - all
                  - null
                language:
                  description: A language that a program can be written in.
                  type:
                  - string
                  - 'null'
                  enum:
                  - c
                  - cpp
                  - java
                  - kotlin
                  - python
                  - javascript
                  - null
                time_limit_seconds:
                  type:
                  - number
                  - 'null'
                  format: double
                  description: 'In the first request: the time for one run, in place of the language''s.'
                  maximum: 3600
                  minimum: 0.01
                memory_limit_mib:
                  type:
                  - integer
                  - 'null'
                  format: int64
                  description: 'In the first request: the memory for one run, in place of the language''s.'
                  maximum: 1000000
                  minimum: 1
                input_urls:
                  type:
                  - boolean
                  - 'null'
                  description: 'In the first request: offer the suite''s large inputs as URLs that you can cache.'
                finish:
                  type:
                  - boolean
                  - 'null'
                  description: End the test now, and report what is known.
                cases:
                  type:
                  - array
                  - 'null'
                  maxItems: 100
                  items:
                    type: object
                    description: Send `grid` or `input`.
                    additionalProperties: false
                    properties:
                      grid:
                        type:
                        - array
                        - 'null'
                        minItems: 1
                        maxItems: 10000
                        items:
                          type: array
                          minItems: 1
                          maxItems: 10000
                          items:
                            type: integer
                            minimum: 0
                            maximum: 1
                        description: Rows of equal length, with at most 10240000 cells in all.
                      input:
                        type:
                        - string
                        - 'null'
                        description: The text form, in place of `grid`.
                      n:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of rows; checked against the grid.
                      m:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The number of columns; checked against the grid.
                      N:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `n`.
                      M:
                        type:
                        - integer
                        - 'null'
                        minimum: 1
                        description: The same as `m`.
                  description: 'In the first request: your own inputs, which run before the suite.'
                state:
                  type:
                  - string
                  - 'null'
                  description: 'In later requests: the `state` of the last reply.'
                runs:
                  type:
                  - array
                  - 'null'
                  items:
                    $ref: '#/components/schemas/Run'
                  description: 'In later requests: what the program did on the last reply''s inputs.'
                runner:
                  oneOf:
                  - $ref: '#/components/schemas/RunnerProfile'
                  - type: 'null'
            example:
              seed: 0
      responses:
        '200':
          description: The inputs to run next, or the report.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestReply'
              example:
                state: H4sI…
                stage: suite
                verdict: null
                next:
                - id: '0'
                  input: |
                    2 2
                    0 1
                    1 1
                  time_limit_seconds: 8.0
                  stop_after_seconds: 8.8
                report: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /16932/cases:
    get:
      tags:
      - '16932'
      operationId: list_cases_16932
      summary: List the test suite
      description: Every case is within the contest limits. For every seed, the suite catches every known mistake.
      responses:
        '200':
          description: The cases, without their inputs.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Suite'
              example:
                seed: 0
                cases:
                - id: least-shape-added-twice
                  rows: 2
                  cols: 2
                  about: The smallest known input that exposes a common mistake.
                  catches:
                  - shape-added-twice
                  - flip-counted-twice
                  - no-flip
                - id: least-flip-counted-twice
                  rows: 2
                  cols: 2
                  about: The smallest known input that exposes a common mistake.
                  catches:
                  - flip-counted-twice
                  - no-flip
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - $ref: '#/components/parameters/lang'
  /16932/cases/{id}:
    get:
      tags:
      - '16932'
      operationId: get_case_16932
      summary: Get one case
      description: An id and a seed give the same bytes in every release.
      responses:
        '200':
          description: The input and its answer.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SolvedInput'
              example:
                id: least-shape-added-twice
                input: |
                  2 2
                  0 1
                  1 1
                expected: 4
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - name: id
        in: path
        required: true
        description: An id from the list of cases.
        schema:
          type: string
          examples:
          - least-shape-added-twice
      - $ref: '#/components/parameters/lang'
  /16932/cases/{id}/input:
    get:
      tags:
      - '16932'
      operationId: get_case_input_16932
      summary: Get one case's input as text
      description: The text never changes, so the reply may be cached for good.
      responses:
        '200':
          description: The input.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            text/plain:
              schema:
                type: string
              example: |
                2 2
                0 1
                1 1
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - name: id
        in: path
        required: true
        description: An id from the list of cases.
        schema:
          type: string
          examples:
          - least-shape-added-twice
      - $ref: '#/components/parameters/lang'
  /16932/generate:
    get:
      tags:
      - '16932'
      operationId: generate_16932
      summary: Generate an input
      description: A pattern, a size and a seed give the same bytes in every release.
      responses:
        '200':
          description: The input and its answer.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SolvedInput'
              example:
                input: |
                  3 3
                  0 0 0
                  0 1 0
                  1 1 0
                expected: 4
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - name: pattern
        in: query
        required: false
        description: The kind of grid. The puzzle's statement describes each pattern.
        schema:
          type: string
          default: random
          enum:
          - random
          - noise-10
          - noise-30
          - noise-59
          - noise-60
          - noise-70
          - noise-90
          - checkerboard
          - crumbs
          - snake
          - comb
          - cups
          - blocks
          - stripes
          - rings
          - four-wedges
          - single-one
          - single-zero
      - name: rows
        in: query
        required: false
        description: The number of rows. By default it is `cols`, or else 9.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
      - name: cols
        in: query
        required: false
        description: The number of columns. By default it is `rows`.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
      - $ref: '#/components/parameters/lang'
  /16932/export:
    get:
      tags:
      - '16932'
      operationId: export_16932
      summary: Export the suite for another judge
      description: The same format and seed always give the same bytes.
      responses:
        '200':
          description: A zip archive.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/zip:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - name: seed
        in: query
        required: false
        description: The number that fixes every random choice. A private seed gives you inputs of your own.
        schema:
          type: integer
          format: int64
          default: 0
          maximum: 9007199254740991
          minimum: 0
      - name: format
        in: query
        required: false
        description: The layout of the zip, which depends on the judge that will import it.
        schema:
          type: string
          enum:
          - flat
          - oj
          - kattis
          - domjudge
          - hydro
      - $ref: '#/components/parameters/lang'
  /16932/GridJudge.java:
    get:
      tags:
      - '16932'
      operationId: java_driver_16932
      summary: Download the driver for Java
      description: '`java GridJudge.java Main.java` tests a program against this server.'
      responses:
        '200':
          description: One Java source file.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            text/plain:
              schema:
                type: string
        '500':
          $ref: '#/components/responses/Error500'
      security: []
  /16932/diff:
    post:
      tags:
      - '16932'
      operationId: diff_16932
      summary: Find the first wrong step in a debug log
      description: A log that stops early, or that goes on after the game's end, is a difference too. The grid may have up to 1000000 cells.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Send `log`, and `grid` or `input`.
              additionalProperties: false
              properties:
                grid:
                  type:
                  - array
                  - 'null'
                  minItems: 1
                  maxItems: 10000
                  items:
                    type: array
                    minItems: 1
                    maxItems: 10000
                    items:
                      type: integer
                      minimum: 0
                      maximum: 1
                  description: Rows of equal length, with at most 10240000 cells in all.
                input:
                  type:
                  - string
                  - 'null'
                  description: The text form, in place of `grid`.
                n:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of rows; checked against the grid.
                m:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The number of columns; checked against the grid.
                N:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `n`.
                M:
                  type:
                  - integer
                  - 'null'
                  minimum: 1
                  description: The same as `m`.
                log:
                  type:
                  - string
                  - 'null'
                  description: What the program printed. Boards are picked out, as rows of numbers or as list prints.
                phases:
                  type:
                  - array
                  - 'null'
                  items:
                    type: string
                    enum:
                    - labels
                  description: The boards that the log holds for each round; worked out if absent.
                  minItems: 1
            example:
              input: |
                2 2
                0 1
                1 1
              log: '[[0, 1], [1, 1]]'
      responses:
        '200':
          description: Where the log first differs from the right game.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Diff'
              example:
                boards_read: 1
                boards_ignored: 0
                last_right: null
                first_difference: null
                guide: null
                phases:
                - labels
                diagnosis: []
                warnings:
                - code: unclear-log
                  detail: 'too little of the log could be judged (grids of 2×2: 1; right boards among them: 1); print the whole board after each step, with spaces between cells and one mark for an empty cell'
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '408':
          $ref: '#/components/responses/Error408'
        '413':
          $ref: '#/components/responses/Error413'
        '415':
          $ref: '#/components/responses/Error415'
        '422':
          $ref: '#/components/responses/Error422'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /puzzles:
    get:
      tags:
      - service
      operationId: list_puzzles
      summary: List the puzzles
      description: A puzzle's id is the first part of its routes.
      responses:
        '200':
          description: The ids and titles, and the languages that this server runs.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PuzzleList'
              example:
                puzzles:
                - id: '21609'
                  title: Shark Middle School
                - id: harmony
                  title: Artistry
                - id: '16932'
                  title: Making a Shape
                languages: []
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
      parameters:
      - $ref: '#/components/parameters/lang'
  /healthz:
    get:
      tags:
      - service
      operationId: health
      summary: Check that the server is up
      description: This route needs no token.
      responses:
        '200':
          description: The status and the version.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
                version: 0.1.0
        '500':
          $ref: '#/components/responses/Error500'
      security: []
  /metrics:
    get:
      tags:
      - service
      operationId: metrics
      summary: Read the Prometheus metrics
      description: The metrics describe this replica alone.
      responses:
        '200':
          description: The metrics, in the OpenMetrics text format.
          headers:
            x-request-id:
              required: true
              schema:
                type: string
          content:
            application/openmetrics-text; version=1.0.0; charset=utf-8:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Error401'
        '500':
          $ref: '#/components/responses/Error500'
        '503':
          $ref: '#/components/responses/Error503'
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed only if the server sets GRIDJUDGE_TOKEN.
  parameters:
    trace:
      name: trace
      in: query
      required: false
      description: Include the game's rounds in the reply.
      schema:
        type: boolean
    from_round:
      name: from_round
      in: query
      required: false
      description: The round that the trace starts from. The default is 1.
      schema:
        type: integer
        format: int64
        maximum: 4294967295
        minimum: 1
    strict:
      name: strict
      in: query
      required: false
      description: Refuse a grid outside the contest limits.
      schema:
        type: boolean
    format:
      name: format
      in: query
      required: false
      description: With `text`, the answer is plain text for a person, in which a trace is drawn.
      schema:
        type: string
        enum:
        - json
        - text
    echo:
      name: echo
      in: query
      required: false
      description: Also return the input as it was read, in clean text.
      schema:
        type: boolean
    lang:
      name: lang
      in: query
      required: false
      description: The language of all text for people, errors included. By default it comes from `Accept-Language`, or else is English.
      schema:
        type: string
        enum:
        - en
        - ko
    language:
      name: language
      in: query
      required: false
      description: A language that a program can be written in.
      schema:
        type: string
        enum:
        - c
        - cpp
        - java
        - kotlin
        - python
        - javascript
    seed:
      name: seed
      in: query
      required: false
      description: Chooses the inputs. The default is 0.
      schema:
        type: integer
        format: int64
        maximum: 9007199254740991
        minimum: 0
    all:
      name: all
      in: query
      required: false
      description: Run the whole suite even after a failure, and list each case's verdict, time and memory.
      schema:
        type: boolean
    reveal:
      name: reveal
      in: query
      required: false
      description: How much a report gives away. With `verdict` it has no counterexample. With `input` it has one, but does not say what the fault is. With `all` it says all that is known.
      schema:
        type: string
        enum:
        - verdict
        - input
        - all
    time_limit_seconds:
      name: time_limit_seconds
      in: query
      required: false
      description: The time for one run, in place of the language's.
      schema:
        type: number
        format: double
        maximum: 60
        minimum: 0.01
    memory_limit_mib:
      name: memory_limit_mib
      in: query
      required: false
      description: The memory for one run, in place of the language's.
      schema:
        type: integer
        format: int64
        maximum: 2080
        minimum: 1
    id:
      name: id
      in: path
      required: true
      description: An id from the list of cases.
      schema:
        type: string
        examples:
        - least-singles-score
  requestBodies:
    submit:
      required: true
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Submission'
          example:
            language: python
            source: print(0)
        text/plain:
          schema:
            type: string
          example: print(0)
  responses:
    Error400:
      description: The body is empty, broken or malformed JSON, or a query parameter is bad.
      headers:
        x-request-id:
          required: true
          schema:
            type: string
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Bad Request
            status: 400
            detail: the query parameter seed is "x"; expected an integer from 0 to 9007199254740991
            code: bad-query
    Error401:
      description: The server has a token, and the request lacks it.
      headers:
        x-request-id:
          required: true
          schema:
            type: string
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Unauthorized
            status: 401
            detail: 'this server needs a token; send it as Authorization: Bearer TOKEN'
            code: unauthorized
    Error404:
      description: There is no such route or case.
      headers:
        x-request-id:
          required: true
          schema:
            type: string
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Not Found
            status: 404
            detail: there is no case "x". GET /21609/cases lists them
            code: not-found
    Error405:
      description: The route does not take that method.
      headers:
        x-request-id:
          required: true
          schema:
            type: string
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Method Not Allowed
            status: 405
            detail: this route does not take that method; see the Allow header
            code: method-not-allowed
    Error408:
      description: The body arrived too slowly.
      headers:
        x-request-id:
          required: true
          schema:
            type: string
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Request Timeout
            status: 408
            detail: the body did not arrive within 30 s
            code: body-too-slow
    Error413:
      description: The body is over the limit, which is 32 MiB by default.
      headers:
        x-request-id:
          required: true
          schema:
            type: string
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Payload Too Large
            status: 413
            detail: the body is over the limit of 33554432 bytes (32 MiB)
            code: body-too-large
    Error415:
      description: The body is compressed.
      headers:
        x-request-id:
          required: true
          schema:
            type: string
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Unsupported Media Type
            status: 415
            detail: the body is compressed; send it uncompressed
            code: compressed-body
    Error422:
      description: The request can be read, but it is invalid, or past the service limits or the memory budget.
      headers:
        x-request-id:
          required: true
          schema:
            type: string
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Unprocessable Entity
            status: 422
            detail: row 3 has 4 numbers; expected 5
            code: row-length
    Error500:
      description: The server failed. Other requests are not affected.
      headers:
        x-request-id:
          required: true
          schema:
            type: string
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Internal Server Error
            status: 500
            detail: 'the server failed: a panic'
            code: internal
    Error503:
      description: The server is full or shutting down, or the work took too long.
      headers:
        x-request-id:
          required: true
          schema:
            type: string
        Retry-After:
          required: true
          description: The number of seconds to wait.
          schema:
            type: integer
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Service Unavailable
            status: 503
            detail: the server is full; try again shortly
            code: busy
  schemas:
    CaseResult:
      type: object
      description: The result of judging one output.
      required:
      - verdict
      - expected
      properties:
        verdict:
          $ref: '#/components/schemas/Verdict'
        expected:
          type: integer
          format: int64
          description: The right answer.
          minimum: 0
        reason:
          $ref: '#/components/schemas/Reason'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Remarks about the case's input or the form of its output. It is present only if there are any.
    CaseSummary:
      type: object
      required:
      - id
      - rows
      - cols
      - about
      - catches
      properties:
        id:
          type: string
        rows:
          type: integer
          minimum: 0
        cols:
          type: integer
          minimum: 0
        about:
          type: string
          description: A sentence that says what the case tests.
        catches:
          type: array
          items:
            type: string
          description: The known mistakes that get this case wrong. It is empty for a case of over 225 cells.
    Condition:
      type: object
      description: Something that is true of the program's failures, and the steps that it points at.
      required:
      - id
      - text
      - steps
      - wrong_with
      - right_without
      properties:
        id:
          type: string
        text:
          type: string
          description: The condition, its evidence and what to reread, in words for the learner.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: The parts of the program to reread.
        wrong_with:
          type: integer
          description: The number of inputs that have the condition, and failed as the counterexample did.
          minimum: 0
        right_without:
          type: integer
          description: The number of inputs that lack the condition, and got the right answer.
          minimum: 0
    Counterexample:
      type: object
      description: The smallest known input on which a mistake gives a wrong answer.
      required:
      - input
      - expected
      - output
      properties:
        input:
          type: string
          description: The input, in the text form.
        expected:
          type: integer
          format: int64
          description: The right answer.
          minimum: 0
        output:
          type: integer
          format: int64
          description: What a program with the mistake prints.
          minimum: 0
    DecidedBy:
      type: string
      description: The first comparison in which the group beats the runner-up.
      enum:
      - only_group
      - size
      - rainbows
      - anchor_row
      - anchor_col
    Description:
      allOf:
      - $ref: '#/components/schemas/Statement'
      - type: object
        required:
        - id
        - header
        - limits
        - example
        - phases
        - patterns
        - mistakes
        properties:
          id:
            type: string
          header:
            type: array
            items:
              type: string
            description: The names of the numbers on the text form's first line.
          limits:
            $ref: '#/components/schemas/PuzzleLimits'
          example:
            $ref: '#/components/schemas/Example'
          phases:
            type: array
            items:
              type: string
            description: The phases of one round, as `diff` names them.
          patterns:
            type: array
            items:
              $ref: '#/components/schemas/PatternSummary'
          mistakes:
            type: array
            items:
              $ref: '#/components/schemas/MistakeSummary'
      description: All that a site needs to show a puzzle.
    Diagnosis:
      type: object
      description: A known mistake that would have printed the same numbers as the program. The program's code was not examined, so its real fault can be another one.
      required:
      - mistake
      - title
      - hint
      - evidence
      - counterexample
      properties:
        mistake:
          type: string
          description: The id of the mistake.
        title:
          type: string
          description: The mistake in a few words.
        hint:
          type: string
          description: Which rule to reread, and why.
        evidence:
          type: integer
          description: How many wrong outputs the mistake reproduces.
          minimum: 0
        counterexample:
          $ref: '#/components/schemas/Counterexample'
    Diff:
      type: object
      description: What a log shows of the first wrong step.
      required:
      - boards_read
      - boards_ignored
      - last_right
      - first_difference
      - guide
      - phases
      - diagnosis
      - warnings
      properties:
        boards_read:
          type: integer
          description: The boards found in the log, the initial one included.
          minimum: 0
        boards_ignored:
          type: integer
          description: The other grids of that size, such as visited marks and half-finished boards.
          minimum: 0
        last_right:
          oneOf:
          - $ref: '#/components/schemas/Moment'
            description: The last board that is right, before the difference if there is one.
          - type: 'null'
        first_difference:
          oneOf:
          - $ref: '#/components/schemas/Difference'
            description: Null when no board is wrong, and when the log is too unclear to tell, which has a warning.
          - type: 'null'
        guide:
          oneOf:
          - $ref: '#/components/schemas/Guide'
            description: Null if there is no difference.
          - type: 'null'
        phases:
          type: array
          items:
            type: string
          description: The boards of a round that the log was taken to hold.
        diagnosis:
          type: array
          items:
            $ref: '#/components/schemas/Diagnosis'
          description: The known mistakes that would print exactly this log, for a grid of up to 900 cells.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
    Difference:
      type: object
      description: Where a log first leaves the right game.
      required:
      - round
      - phase
      - possible_phases
      - cells
      - expected
      - actual
      properties:
        round:
          type: integer
          minimum: 0
        phase:
          type: string
          description: The likeliest of `possible_phases`.
        possible_phases:
          type: array
          items:
            type: string
          description: Every phase in which the fault can lie, given what the log shows, in the order of play.
        cells:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
              minimum: 0
          description: The cells that differ, as `[row, col]`. Empty if a board is missing.
        expected:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int32
          description: Null if the log runs on after the game has ended. An empty cell is null.
        actual:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int32
          description: Null if the log stops early.
    ErrorCode:
      type: string
      description: The kind of an error, for programs to act on. A code keeps its meaning in later releases, which may add more.
      enum:
      - empty-body
      - broken-body
      - malformed-json
      - bad-query
      - unauthorized
      - not-found
      - method-not-allowed
      - body-too-slow
      - body-too-large
      - compressed-body
      - unknown-field
      - missing-field
      - invalid-field
      - conflicting-fields
      - bad-header
      - bad-size
      - row-length
      - row-count
      - not-an-integer
      - cell-out-of-range
      - outside-service-limits
      - outside-contest-limits
      - over-memory-budget
      - unknown-case
      - no-boards
      - bad-state
      - internal
      - busy
      - deadline
      - shutting-down
    Example:
      type: object
      required:
      - input
      - grid
      - expected
      properties:
        input:
          type: string
        grid:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
        expected:
          type: integer
          format: int64
          minimum: 0
    Failure:
      type: object
      description: An input on which the program failed.
      required:
      - input
      - expected
      - output
      properties:
        input:
          type: string
        expected:
          type: integer
          format: int64
          minimum: 0
        output:
          type: string
          description: The last 4,096 characters that the program printed.
    Finding:
      type: object
      description: Something that a runner saw the program do.
      required:
      - kind
      properties:
        kind:
          type: string
          description: What was seen. `reads-file`, `writes-file` and `visual-studio` say that the program fails as it is, and that the runs had help. Such a finding decides the verdict. The others only add a note.
          enum:
          - exception
          - bad-index
          - reads-file
          - writes-file
          - ignores-stdin
          - missing-feature
          - not-portable
          - visual-studio
          - unmeasured-memory
        line:
          type:
          - integer
          - 'null'
          description: The line of the source, counted from 1.
          maximum: 1000000000
          minimum: 1
        detail:
          type:
          - string
          - 'null'
          description: The text of an `exception`, the index of a `bad-index`, or the name of a `missing-feature`.
        verdict:
          oneOf:
          - type: string
            description: The result of judging. An output alone is `AC` (accepted) or `WA` (wrong answer). A run can also end with `TLE` (over the time limit), `RTE` (runtime error) or `MLE` (over the memory limit). `SKIP` means that no failure was found but not every case ran, and `CE` that it does not compile.
            enum:
            - AC
            - WA
            - TLE
            - RTE
            - MLE
            - SKIP
            - CE
          - type: 'null'
          description: 'With `reads-file` or `writes-file`: the verdict of a run that has no such file. The default is `WA`.'
      additionalProperties: false
    GridLimits:
      type: object
      required:
      - min_side
      - max_side
      - max_cells
      - min_value
      - max_value
      - mixed_values
      properties:
        min_side:
          type: integer
          minimum: 0
        max_side:
          type: integer
          minimum: 0
        max_cells:
          type: integer
          minimum: 0
        min_value:
          type: integer
          format: int32
        max_value:
          type: integer
          format: int32
        mixed_values:
          type: boolean
          description: Whether a grid must hold at least two different values.
    Guide:
      type: object
      description: What a learner needs beside the difference.
      required:
      - text
      - shown
      - before
      properties:
        text:
          type: string
          description: Which steps to reread.
        shown:
          $ref: '#/components/schemas/Moment'
          description: What `expected` and `actual` are boards of. It is later than the fault if the log does not show that.
        before:
          type: array
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int32
          description: The cells at `last_right`, or else the input.
    HarmonyAnswer:
      type: object
      description: The result of solving one input.
      required:
      - score
      - warnings
      properties:
        score:
          type: integer
          format: int64
          description: The answer to the puzzle. It is always below 2^53.
          minimum: 0
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Remarks about the request, which was still served.
        trace:
          $ref: '#/components/schemas/HarmonyTrace'
        input:
          type: string
          description: The input as it was read, in clean text. It is present only if the request has `echo`.
    HarmonyGroup:
      type: object
      description: Connected cells that hold the same number.
      required:
      - id
      - value
      - size
      properties:
        id:
          type: integer
          format: int32
          minimum: 0
        value:
          type: integer
          format: int32
          description: The number in its cells.
          minimum: 0
        size:
          type: integer
          format: int32
          description: How many cells it has.
          minimum: 0
    HarmonyPair:
      type: object
      description: Two groups that touch.
      required:
      - a
      - b
      - sides
      - points
      properties:
        a:
          type: integer
          format: int32
          description: The smaller of the two groups' ids.
          minimum: 0
        b:
          type: integer
          format: int32
          description: The larger of the two groups' ids.
          minimum: 0
        sides:
          type: integer
          format: int64
          description: How many sides the two groups share.
          minimum: 0
        points:
          type: integer
          format: int64
          description: What the pair scores.
          minimum: 0
    HarmonyRound:
      type: object
      description: One round.
      required:
      - round
      - points
      - score
      - picture
      - labels
      - groups
      - pairs
      properties:
        round:
          type: integer
          format: int64
          description: The number of the round, from 1.
          minimum: 0
        points:
          type: integer
          format: int64
          description: What this round scores.
          minimum: 0
        score:
          type: integer
          format: int64
          description: The total of this round and all earlier ones.
          minimum: 0
        picture:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
          description: The number in each cell.
        labels:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
              minimum: 0
          description: The id of each cell's group.
        groups:
          type: array
          items:
            $ref: '#/components/schemas/HarmonyGroup'
          description: The groups. Their ids count from 1, in row-major order of each group's first cell.
        pairs:
          type: array
          items:
            $ref: '#/components/schemas/HarmonyPair'
          description: The pairs of groups that touch, sorted by `a` and then by `b`. In each pair, a < b.
    HarmonyTrace:
      type: object
      description: One page of the rounds of a game.
      required:
      - total_rounds
      - next_round
      - rounds
      properties:
        total_rounds:
          type: integer
          format: int64
          description: The number of rounds in the whole game, including those on other pages.
          minimum: 0
        next_round:
          type:
          - integer
          - 'null'
          format: int64
          description: The `from_round` that gives the next page of a trace of more than 16 MiB. It is null on the last page.
          minimum: 0
        rounds:
          type: array
          items:
            $ref: '#/components/schemas/HarmonyRound'
          description: The rounds on this page, in order.
    Health:
      type: object
      required:
      - status
      - version
      properties:
        status:
          type: string
        version:
          type: string
    InstalledLanguage:
      type: object
      description: A language that this machine can run.
      required:
      - language
      - version
      properties:
        language:
          $ref: '#/components/schemas/Language'
        version:
          type: string
          description: The first line that its compiler or interpreter prints about itself.
    JoinedShape:
      type: object
      description: A set of connected 1s.
      required:
      - id
      - size
      properties:
        id:
          type: integer
          format: int32
          description: The number of the shape. Shapes count from 1, in row-major order of their first cells.
          minimum: 0
        size:
          type: integer
          format: int32
          description: How many cells it has.
          minimum: 0
    Judgement:
      type: object
      description: The result of judging a batch of outputs.
      required:
      - verdict
      - passed
      - total
      - results
      - diagnosis
      properties:
        verdict:
          $ref: '#/components/schemas/Verdict'
          description: '`AC` if every case passed, and otherwise `WA`.'
        passed:
          type: integer
          description: The number of outputs that are right.
          minimum: 0
        total:
          type: integer
          description: The number of outputs that were sent.
          minimum: 0
        results:
          type: array
          items:
            $ref: '#/components/schemas/CaseResult'
          description: One result for each of the request's cases, in the same order.
        diagnosis:
          type: array
          items:
            $ref: '#/components/schemas/Diagnosis'
          description: The known mistakes that reproduce every number sent for a grid of up to 900 cells.
    Language:
      type: string
      description: A language that a program can be written in.
      enum:
      - c
      - cpp
      - java
      - kotlin
      - python
      - javascript
    LanguageLimits:
      allOf:
      - $ref: '#/components/schemas/ProgramLimits'
      - type: object
        required:
        - language
        properties:
          language:
            $ref: '#/components/schemas/Language'
    MistakeSummary:
      type: object
      required:
      - id
      - title
      - hint
      - counterexample
      properties:
        id:
          type: string
        title:
          type: string
        hint:
          type: string
          description: Which rule to reread, and why.
        counterexample:
          $ref: '#/components/schemas/Counterexample'
    Moment:
      type: object
      description: One board of a game.
      required:
      - round
      - phase
      properties:
        round:
          type: integer
          minimum: 0
        phase:
          type: string
    Note:
      type: object
      description: One remark in a report.
      required:
      - code
      - detail
      properties:
        code:
          type: string
          description: Such as `debug-output`, `crash`, `slow` or `untested`. Later releases may add more.
        detail:
          type: string
          description: The remark in words. Any lines after the first are a quotation, of code or of an input.
        line:
          type: integer
          description: The line of the source that the note is about, counted from 1.
          minimum: 0
    Offer:
      type: object
      description: An input to run.
      required:
      - id
      - input
      - time_limit_seconds
      - stop_after_seconds
      properties:
        id:
          type: string
        input:
          type: string
          description: 'The input in clean text: single spaces, LF, and a final newline. It is empty if there is a `url`.'
        url:
          type: string
          description: 'Only with `input_urls`: where to get a large input, relative to the URL of this route. The text there never changes, so you can cache it for good.'
        time_limit_seconds:
          type: number
          format: double
          description: The time limit of this run.
        stop_after_seconds:
          type: number
          format: double
          description: If you can, let a run that is over its limit go on until this time, so that its answer is checked too.
        shortcut:
          type: boolean
          description: 'Only if your runner `has_shortcut`: you may use it for this input.'
    PatternSummary:
      type: object
      required:
      - id
      - about
      properties:
        id:
          type: string
        about:
          type: string
    Problem:
      type: object
      description: The body of every error response.
      required:
      - title
      - status
      - detail
      - code
      properties:
        title:
          type: string
        status:
          type: integer
          format: int32
          minimum: 0
        detail:
          type: string
          description: What is wrong, where, and what would be right. It is in the request's language, and counts rows and columns from 1.
        code:
          $ref: '#/components/schemas/ErrorCode'
        pointer:
          type: string
          description: A JSON pointer to the value at fault.
        line:
          type: integer
          description: The line at fault, counted from 1 in the body, or in the `input` that `pointer` names.
          minimum: 0
    ProgramLimits:
      type: object
      description: What one run of a program in some language may use.
      required:
      - time_seconds
      - memory_mib
      - stack_mib
      properties:
        time_seconds:
          type: number
          format: double
          description: The CPU time of all its threads, on a judge's machine.
        memory_mib:
          type: integer
          format: int64
          description: The most memory that it may hold at once, with its stack.
          minimum: 0
        stack_mib:
          type: integer
          format: int64
          minimum: 0
    PuzzleLimits:
      type: object
      required:
      - contest
      - service
      - square
      - odd_side
      - time_seconds
      - memory_mb
      - by_language
      properties:
        contest:
          $ref: '#/components/schemas/GridLimits'
          description: A grid past these limits gets a warning, or a 422 with `strict`.
        service:
          $ref: '#/components/schemas/GridLimits'
          description: A grid past these limits gets a 422.
        square:
          type: boolean
        odd_side:
          type: boolean
        time_seconds:
          type: integer
          format: int64
          description: The time that the contest gives a program in C or C++.
          minimum: 0
        memory_mb:
          type: integer
          format: int64
          minimum: 0
        by_language:
          type: array
          items:
            $ref: '#/components/schemas/LanguageLimits'
          description: What one run may use in each language.
    PuzzleList:
      type: object
      required:
      - puzzles
      - languages
      properties:
        puzzles:
          type: array
          items:
            $ref: '#/components/schemas/PuzzleTitle'
        languages:
          type: array
          items:
            $ref: '#/components/schemas/InstalledLanguage'
          description: The languages that `submit` takes. There are none unless the server runs programs.
    PuzzleTitle:
      type: object
      required:
      - id
      - title
      properties:
        id:
          type: string
        title:
          type: string
    Reason:
      type: string
      description: Why an output is wrong.
      enum:
      - wrong-number
      - empty
      - extra-output
      - not-a-number
    Run:
      type: object
      additionalProperties: false
      required:
      - id
      properties:
        id:
          type: string
          description: The id of the input, from `next`.
        output:
          type:
          - string
          - number
          - 'null'
          description: What the program printed. Null is an empty output.
        verdict:
          oneOf:
          - $ref: '#/components/schemas/RunVerdict'
          - type: 'null'
          description: Send this if the program did not end normally. `SKIP` is for an input that you cannot run, and is not a failure. `CE` ends the test.
        ending:
          oneOf:
          - $ref: '#/components/schemas/RunEnding'
          - type: 'null'
          description: Send this in place of `verdict` to let the server decide what the ending means.
        findings:
          type:
          - array
          - 'null'
          maxItems: 10
          items:
            $ref: '#/components/schemas/Finding'
        seconds:
          type:
          - number
          - 'null'
          format: double
          description: The CPU time of the run, or its wall time if you have only that.
          maximum: 1000000000
          minimum: 0
        memory_mib:
          type:
          - number
          - 'null'
          format: double
          description: The most memory that the run held.
          maximum: 1000000000
          minimum: 0
        least_seconds:
          type:
          - number
          - 'null'
          format: double
          description: 'If `seconds` may be too high, as in a browser: the least that the run would take on a judge. A run that may or may not be within the limit is skipped.'
          maximum: 1000000000
          minimum: 0
        least_memory_mib:
          type:
          - number
          - 'null'
          format: double
          description: The same for `memory_mib`.
          maximum: 1000000000
          minimum: 0
        by_shortcut:
          type:
          - boolean
          - 'null'
          description: Whether you have used your shortcut for this run.
        stderr:
          type:
          - string
          - 'null'
          description: What the program wrote to standard error. With `CE`, the compiler's messages.
        exit_code:
          type:
          - integer
          - 'null'
          format: int64
          description: The program's exit code. Any but 0 is a crash.
          maximum: 4294967295
          minimum: 0
        signal:
          type:
          - integer
          - 'null'
          format: int32
          description: The number of the signal that ended the program, which is a crash.
          maximum: 255
          minimum: 0
        slowness:
          type:
          - number
          - 'null'
          format: double
          description: The runner's `slowness`, measured again after a run that went over its time limit.
          maximum: 1000000
          minimum: 1
    RunEnding:
      type: string
      enum:
      - wall-timeout
      - stalled
      - flooded
      - stack-overflow
    RunUsage:
      type: object
      description: The time and the memory of one run, as its driver sent them.
      required:
      - seconds
      - memory_mib
      properties:
        seconds:
          type:
          - number
          - 'null'
          format: double
        memory_mib:
          type:
          - number
          - 'null'
          format: double
    RunVerdict:
      type: string
      enum:
      - TLE
      - RTE
      - MLE
      - SKIP
      - CE
    RunnerProfile:
      type: object
      description: How your runner differs from a judge's machine. A failure that may be due to such a difference is skipped, and does not count against the program.
      properties:
        slowness:
          type:
          - number
          - 'null'
          format: double
          description: How many times as long a run takes as on a judge's machine. The time limits grow with it.
          maximum: 1000000
          minimum: 1
        max_depth:
          type:
          - integer
          - 'null'
          description: How many nested calls a small stack surely holds. The ending `stack-overflow` is then skipped on an input with more cells than this.
          maximum: 1000000000
          minimum: 0
        max_memory_mib:
          type:
          - integer
          - 'null'
          format: int64
          description: The most memory that a run can get. `MLE` is skipped where a right program may need more.
          maximum: 1000000000
          minimum: 0
        runtime:
          oneOf:
          - type: string
            description: An interpreter for which a report has special advice.
            enum:
            - cpython
            - node
          - type: 'null'
          description: What runs the program, if a report has special advice for it.
        file:
          type:
          - string
          - 'null'
          description: The name of the program's file, by which its own lines are found in a stack trace.
        has_shortcut:
          type:
          - boolean
          - 'null'
          description: Whether you have a quicker way to run the program than its ordinary process, such as one JVM for many inputs. An offer then says if you may use it. Only plain runs decide the verdict.
      additionalProperties: false
    ShapeAnswer:
      type: object
      description: The result of solving one input.
      required:
      - score
      - warnings
      properties:
        score:
          type: integer
          format: int64
          description: The answer to the puzzle. It is always below 2^53.
          minimum: 0
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Remarks about the request, which was still served.
        trace:
          $ref: '#/components/schemas/ShapeTrace'
        input:
          type: string
          description: The input as it was read, in clean text. It is present only if the request has `echo`.
    ShapeRound:
      type: object
      description: One round.
      required:
      - round
      - points
      - score
      - flip
      - joins
      - labels
      - sizes
      properties:
        round:
          type: integer
          format: int64
          description: The number of the round, from 1.
          minimum: 0
        points:
          type: integer
          format: int64
          description: What this round scores.
          minimum: 0
        score:
          type: integer
          format: int64
          description: The total of this round and all earlier ones.
          minimum: 0
        flip:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            minimum: 0
          description: The cell to change, as `[row, col]`. Of several best cells, it is the first in row-major order. It is null for a grid of ones.
        joins:
          type: array
          items:
            $ref: '#/components/schemas/JoinedShape'
          description: The shapes beside that cell, sorted by id.
        labels:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              format: int32
              minimum: 0
          description: The id of each cell's shape, or 0 for a cell in no shape. It is null for a grid of more than 1,000,000 cells.
        sizes:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            minimum: 0
          description: '`sizes[id - 1]` is the size of the shape with that id. It is null for a grid of more than 1,000,000 cells.'
    ShapeTrace:
      type: object
      description: One page of the rounds of a game.
      required:
      - total_rounds
      - next_round
      - rounds
      properties:
        total_rounds:
          type: integer
          format: int64
          description: The number of rounds in the whole game, including those on other pages.
          minimum: 0
        next_round:
          type:
          - integer
          - 'null'
          format: int64
          description: The `from_round` that gives the next page of a trace of more than 16 MiB. It is null on the last page.
          minimum: 0
        rounds:
          type: array
          items:
            $ref: '#/components/schemas/ShapeRound'
          description: The rounds on this page, in order.
    SharkAnswer:
      type: object
      description: The result of solving one input.
      required:
      - score
      - warnings
      properties:
        score:
          type: integer
          format: int64
          description: The answer to the puzzle. It is always below 2^53.
          minimum: 0
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Warning'
          description: Remarks about the request, which was still served.
        trace:
          $ref: '#/components/schemas/SharkTrace'
        input:
          type: string
          description: The input as it was read, in clean text. It is present only if the request has `echo`.
    SharkBoards:
      type: object
      description: The board after each phase of the round. An empty cell is null.
      required:
      - removed
      - fallen
      - rotated
      - settled
      properties:
        removed:
          type: array
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int32
        fallen:
          type: array
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int32
        rotated:
          type: array
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int32
        settled:
          type: array
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int32
    SharkGroup:
      type: object
      description: A group of blocks, with everything that it is ranked by.
      required:
      - color
      - size
      - rainbows
      - anchor
      - cells
      properties:
        color:
          type: integer
          format: int32
          description: The colour of its normal blocks.
        size:
          type: integer
          format: int32
          description: The number of its blocks, including rainbows.
        rainbows:
          type: integer
          format: int32
          description: The number of its rainbow blocks.
        anchor:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: Its first normal block in row-major order, as `[row, col]` counted from 0.
        cells:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int32
              minimum: 0
          description: All its blocks, in row-major order.
    SharkRound:
      type: object
      description: One round.
      required:
      - round
      - points
      - score
      - group
      - runner_up
      - decided_by
      - boards
      properties:
        round:
          type: integer
          format: int64
          description: The number of the round, from 1.
          minimum: 0
        points:
          type: integer
          format: int64
          description: What this round scores.
          minimum: 0
        score:
          type: integer
          format: int64
          description: The total of this round and all earlier ones.
          minimum: 0
        group:
          $ref: '#/components/schemas/SharkGroup'
          description: The group that is removed.
        runner_up:
          oneOf:
          - $ref: '#/components/schemas/SharkGroup'
            description: The next best group. It is null if there is no other group.
          - type: 'null'
        decided_by:
          $ref: '#/components/schemas/DecidedBy'
        boards:
          $ref: '#/components/schemas/SharkBoards'
    SharkTrace:
      type: object
      description: One page of the rounds of a game.
      required:
      - total_rounds
      - next_round
      - rounds
      properties:
        total_rounds:
          type: integer
          format: int64
          description: The number of rounds in the whole game, including those on other pages.
          minimum: 0
        next_round:
          type:
          - integer
          - 'null'
          format: int64
          description: The `from_round` that gives the next page of a trace of more than 16 MiB. It is null on the last page.
          minimum: 0
        rounds:
          type: array
          items:
            $ref: '#/components/schemas/SharkRound'
          description: The rounds on this page, in order.
    SolvedInput:
      type: object
      description: An input and its answer.
      required:
      - input
      - expected
      properties:
        id:
          type: string
          description: The id of the case. A generated input has none.
        input:
          type: string
          description: 'The input in clean text: single spaces, LF, and a final newline.'
        expected:
          type: integer
          format: int64
          minimum: 0
    SolvedSample:
      type: object
      description: A sample input with its answer.
      required:
      - input
      - expected
      - explanation
      properties:
        input:
          type: string
          description: The input in the text form.
        expected:
          type: integer
          format: int64
          description: The right answer.
          minimum: 0
        explanation:
          type: string
          description: How the rules lead to that answer.
    Stage:
      type: string
      description: The part of a test that the offered inputs belong to.
      enum:
      - suite
      - random
      - shrink
      - probe
      - done
    Statement:
      type: object
      description: The statement of a puzzle, in one language.
      required:
      - title
      - rules
      - input_format
      - output_format
      - samples
      properties:
        title:
          type: string
        rules:
          type: array
          items:
            type: string
          description: The paragraphs that give the rules.
        input_format:
          type: string
          description: A description of the input, with the contest limits.
        output_format:
          type: string
        samples:
          type: array
          items:
            $ref: '#/components/schemas/SolvedSample'
    Step:
      type: string
      description: A part of a solution that a report can send the learner back to.
      enum:
      - grouping
      - ranking
      - falling
      - turning
      - scoring
      - joining
      - capacity
      - ending
    Submission:
      type: object
      description: A program to test.
      additionalProperties: false
      properties:
        language:
          description: A language that a program can be written in.
          type:
          - string
          - 'null'
          enum:
          - c
          - cpp
          - java
          - kotlin
          - python
          - javascript
          - null
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: Chooses the inputs. The default is 0.
          maximum: 9007199254740991
          minimum: 0
        all:
          type:
          - boolean
          - 'null'
          description: Run the whole suite even after a failure, and list each case's verdict, time and memory.
        reveal:
          description: How much a report gives away. With `verdict` it has no counterexample. With `input` it has one, but does not say what the fault is. With `all` it says all that is known.
          type:
          - string
          - 'null'
          enum:
          - verdict
          - input
          - all
          - null
        time_limit_seconds:
          type:
          - number
          - 'null'
          format: double
          description: The time for one run, in place of the language's.
          maximum: 60
          minimum: 0.01
        memory_limit_mib:
          type:
          - integer
          - 'null'
          format: int64
          description: The memory for one run, in place of the language's.
          maximum: 2080
          minimum: 1
        format:
          description: With `text`, the answer is only the report's text.
          type:
          - string
          - 'null'
          enum:
          - json
          - text
          - null
        source:
          type:
          - string
          - 'null'
          description: The program, in at most 256 KiB.
      required:
      - language
      - source
    Suite:
      type: object
      description: A puzzle's test suite for one seed, without the inputs.
      required:
      - seed
      - cases
      properties:
        seed:
          type: integer
          format: int64
          minimum: 0
        cases:
          type: array
          items:
            $ref: '#/components/schemas/CaseSummary'
          description: The cases, smallest first.
    SuiteCaseResult:
      allOf:
      - $ref: '#/components/schemas/RunUsage'
      - type: object
        required:
        - case
        - verdict
        properties:
          case:
            type:
            - string
            - 'null'
            description: The case's id. It is null unless `reveal` is `all`, because an id can give a mistake away.
          verdict:
            $ref: '#/components/schemas/Verdict'
            description: It is `SKIP` if the case did not get its whole time, because the program had hung on others.
      description: How a program did on one case of the suite.
    TestReply:
      type: object
      description: The inputs to run next, or the report.
      required:
      - state
      - stage
      - verdict
      - next
      - report
      properties:
        state:
          type: string
          description: All that is known of the test. Send it back as it came.
        stage:
          $ref: '#/components/schemas/Stage'
        verdict:
          oneOf:
          - $ref: '#/components/schemas/Verdict'
            description: Null until it is certain that the program fails, and then the verdict so far. It can still change to another failure, but never to `AC`.
          - type: 'null'
        next:
          type: array
          items:
            $ref: '#/components/schemas/Offer'
          description: The inputs to run. Those that get no answer are offered again.
        report:
          oneOf:
          - $ref: '#/components/schemas/TestReport'
            description: Null until the stage is `done`.
          - type: 'null'
    TestReport:
      type: object
      description: What a test has found.
      required:
      - verdict
      - passed
      - total
      - counterexample
      - diagnosis
      - reason
      - case
      - conditions
      - notes
      - skipped
      - suite_passed
      - suite_total
      - stderr
      - slowest_seconds
      - peak_memory_mib
      - time_limit_seconds
      - memory_limit_mib
      - text
      properties:
        verdict:
          $ref: '#/components/schemas/Verdict'
          description: It is `AC` only if every case has passed. It is `SKIP` if no failure was found, but some case did not run.
        passed:
          type: integer
          description: The number of cases that passed before the first failure.
          minimum: 0
        total:
          type: integer
          description: 'The number of cases in the whole test: your own, the suite''s, and 200 random ones.'
          minimum: 0
        counterexample:
          oneOf:
          - $ref: '#/components/schemas/Failure'
            description: The simplest input that was found for the most serious kind of failure.
          - type: 'null'
        diagnosis:
          type: array
          items:
            $ref: '#/components/schemas/Diagnosis'
          description: The known mistakes that reproduce every number printed for a grid of up to 900 cells.
        reason:
          oneOf:
          - $ref: '#/components/schemas/Reason'
            description: For a `WA`, why the counterexample's output is wrong.
          - type: 'null'
        case:
          type:
          - string
          - 'null'
          description: The id of the case or pattern on which the failure was first seen. It is not a diagnosis.
        conditions:
          type: array
          items:
            $ref: '#/components/schemas/Condition'
          description: What the failures have in common, the best first. It is empty if there is a `diagnosis`.
        notes:
          type: array
          items:
            $ref: '#/components/schemas/Note'
        skipped:
          type: integer
          description: The number of inputs that were skipped. Without a failure, it also counts the cases that `finish` left out.
          minimum: 0
        suite_passed:
          type:
          - integer
          - 'null'
          description: 'With `all`: how many of the suite''s cases passed.'
          minimum: 0
        suite_total:
          type:
          - integer
          - 'null'
          description: 'With `all`: how many cases the suite has.'
          minimum: 0
        stderr:
          type:
          - string
          - 'null'
          description: The `stderr` of the run on the counterexample. With `CE`, the compiler's messages.
        slowest_seconds:
          type:
          - number
          - 'null'
          format: double
          description: The longest `seconds` that was sent.
        peak_memory_mib:
          type:
          - number
          - 'null'
          format: double
          description: The most memory that a run held.
        time_limit_seconds:
          type: number
          format: double
          description: The time limit of a run, on a judge's machine.
        memory_limit_mib:
          type: integer
          format: int64
          minimum: 0
        cases:
          type: array
          items:
            $ref: '#/components/schemas/SuiteCaseResult'
          description: 'With `all`: the result of each of the suite''s cases.'
        text:
          type: string
          description: The whole report as plain text for the learner. It quotes the program's output, so escape it before you put it into HTML.
    Trace:
      type: object
      description: One page of the rounds of a game.
      required:
      - total_rounds
      - next_round
      - rounds
      properties:
        total_rounds:
          type: integer
          format: int64
          description: The number of rounds in the whole game, including those on other pages.
          minimum: 0
        next_round:
          type:
          - integer
          - 'null'
          format: int64
          description: The `from_round` that gives the next page of a trace of more than 16 MiB. It is null on the last page.
          minimum: 0
        rounds:
          type: array
          items:
            type: object
          description: The rounds on this page, in order.
    Verdict:
      type: string
      description: The result of judging. An output alone is `AC` (accepted) or `WA` (wrong answer). A run can also end with `TLE` (over the time limit), `RTE` (runtime error) or `MLE` (over the memory limit). `SKIP` means that no failure was found but not every case ran, and `CE` that it does not compile.
      enum:
      - AC
      - WA
      - TLE
      - RTE
      - MLE
      - SKIP
      - CE
    Warning:
      type: object
      description: Something that did not stop the request but that its sender should know.
      required:
      - code
      - detail
      properties:
        code:
          type: string
          description: 'The kind of warning: `outside-contest-limits` or `skipped-lines`. An output can also cause `number-format`, and a log `cut-off-board`, `cut-off-log`, `unclear-log`, `ambiguous-log` or `wrong-answer`.'
        detail:
          type: string
          description: The warning in words, for a person.
