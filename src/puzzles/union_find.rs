//! The step that the tuned solvers' union-finds share.

/// The root of `node`'s tree, shortening the path to it.
///
/// The first two steps are taken without looking: a root is its own parent, most trees are
/// shallower than that, and a branch on the depth would often be mispredicted.
#[inline(always)]
pub fn find_root(parent: &mut [u32], node: u32) -> u32 {
    let mut root = parent[parent[node as usize] as usize];
    while parent[root as usize] != root {
        let grandparent = parent[parent[root as usize] as usize];
        parent[root as usize] = grandparent;
        root = grandparent;
    }
    parent[node as usize] = root;
    root
}
