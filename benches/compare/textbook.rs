//! The baseline: axum's `Json` into nested vectors, then a linear BFS on a flat grid, in
//! `spawn_blocking`. Its `/floor` only reads the body and hops to a blocking thread, and
//! `/ready/{length}` then also sends so many bytes.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path};
use axum::routing::post;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

#[derive(serde::Deserialize)]
struct Request {
    grid: Vec<Vec<i32>>,
}

#[tokio::main]
pub async fn serve() {
    let route = |solve: fn(Vec<i32>, usize) -> usize| {
        post(
            async move |Json(Request { grid }): Json<Request>| -> Json<Value> {
                let score = spawn_blocking(move || solve(grid.concat(), grid[0].len()))
                    .await
                    .unwrap();
                Json(json!({"score": score, "warnings": []}))
            },
        )
    };
    let spaces = Bytes::from(vec![b' '; 4 << 20]);
    let ready = async move |Path(length): Path<usize>, _: Bytes| {
        spawn_blocking(move || spaces.slice(..length))
            .await
            .unwrap()
    };
    let app = Router::new()
        .route("/ready/{length}", post(ready))
        .route("/21609", route(shark))
        .route("/harmony", route(harmony))
        .route("/16932", route(shape))
        .route(
            "/floor",
            post(async |body: Bytes| {
                spawn_blocking(move || body.len().to_string())
                    .await
                    .unwrap()
            }),
        )
        .layer(DefaultBodyLimit::disable());
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("http://{}", listener.local_addr().unwrap());
    axum::serve(
        listener.tap_io(|stream| stream.set_nodelay(true).unwrap()),
        app,
    )
    .await
    .unwrap();
}

#[inline(always)]
fn each_neighbour(at: usize, cols: usize, cells: usize, mut visit: impl FnMut(usize)) {
    let col = at % cols;
    for (exists, to) in [
        (at >= cols, at.wrapping_sub(cols)),
        (col > 0, at.wrapping_sub(1)),
        (col + 1 < cols, at + 1),
        (at + cols < cells, at + cols),
    ] {
        if exists {
            visit(to);
        }
    }
}

/// Leaves in `queue` the cells that `start` reaches, and marks them with `mark`.
fn bfs(
    start: usize,
    cols: usize,
    marks: &mut [u32],
    mark: u32,
    queue: &mut Vec<usize>,
    joins: impl Fn(usize) -> bool,
) {
    queue.clear();
    queue.push(start);
    marks[start] = mark;
    let mut next = 0;
    while next < queue.len() {
        each_neighbour(queue[next], cols, marks.len(), |to| {
            if marks[to] != mark && joins(to) {
                marks[to] = mark;
                queue.push(to);
            }
        });
        next += 1;
    }
}

fn label(grid: &[i32], cols: usize) -> (Vec<u32>, Vec<usize>) {
    let (mut labels, mut sizes, mut queue) = (vec![0; grid.len()], vec![0], Vec::new());
    for start in 0..grid.len() {
        if grid[start] != 0 && labels[start] == 0 {
            bfs(
                start,
                cols,
                &mut labels,
                sizes.len() as u32,
                &mut queue,
                |to| grid[to] == grid[start],
            );
            sizes.push(queue.len());
        }
    }
    (labels, sizes)
}

fn shape(grid: Vec<i32>, cols: usize) -> usize {
    let (labels, sizes) = label(&grid, cols);
    let mut best = *sizes.iter().max().unwrap();
    for flip in (0..grid.len()).filter(|&at| grid[at] == 0) {
        let (mut seen, mut count, mut total) = ([0; 4], 0, 1);
        each_neighbour(flip, cols, grid.len(), |to| {
            if !seen.contains(&labels[to]) {
                (seen[count], count, total) =
                    (labels[to], count + 1, total + sizes[labels[to] as usize]);
            }
        });
        best = best.max(total);
    }
    best
}

fn harmony(mut grid: Vec<i32>, n: usize) -> usize {
    let (half, mut total) = (n / 2, 0);
    for _ in 0..4 {
        let (labels, sizes) = label(&grid, n);
        let mut next = grid.clone();
        for at in 0..grid.len() {
            each_neighbour(at, n, grid.len(), |to| {
                if labels[at] < labels[to] {
                    total += (sizes[labels[at] as usize] + sizes[labels[to] as usize])
                        * (grid[at] * grid[to]) as usize;
                }
            });
            let (row, col) = (at / n, at % n);
            let [top, left] = [row, col].map(|index| if index > half { half + 1 } else { 0 });
            let (from_row, from_col) = if row == half || col == half {
                (col, n - 1 - row)
            } else {
                (top + half - 1 - (col - left), left + row - top)
            };
            next[at] = grid[from_row * n + from_col];
        }
        grid = next;
    }
    total
}

fn shark(mut grid: Vec<i32>, n: usize) -> usize {
    const EMPTY: i32 = -2;
    let fall = |grid: &mut [i32]| {
        for col in 0..n {
            let mut floor = n;
            for row in (0..n).rev() {
                if grid[row * n + col] != EMPTY {
                    floor = if grid[row * n + col] == -1 {
                        row
                    } else {
                        floor - 1
                    };
                    grid.swap(row * n + col, floor * n + col);
                }
            }
        }
    };
    let (mut total, mut queue, mut chosen) = (0, Vec::new(), Vec::new());
    loop {
        let (mut marks, mut best) = (vec![0; grid.len()], (0, 0));
        for start in 0..grid.len() {
            if grid[start] > 0 && marks[start] == 0 {
                bfs(start, n, &mut marks, start as u32 + 1, &mut queue, |to| {
                    grid[to] == grid[start] || grid[to] == 0
                });
                let rank = (
                    queue.len(),
                    queue.iter().filter(|&&at| grid[at] == 0).count(),
                );
                if rank >= best {
                    best = rank;
                    std::mem::swap(&mut chosen, &mut queue);
                }
            }
        }
        if best.0 < 2 {
            return total;
        }
        total += best.0 * best.0;
        chosen.iter().for_each(|&at| grid[at] = EMPTY);
        fall(&mut grid);
        grid = (0..n * n)
            .map(|at| grid[at % n * n + n - 1 - at / n])
            .collect();
        fall(&mut grid);
    }
}
