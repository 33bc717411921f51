//! The "find" half of a union-find, which the fast solvers of harmony and 16932 share.
//!
//! A union-find keeps sets as trees. `parent[node]` is the node above `node`, and a root is its own
//! parent. Two nodes are in the same set if they have the same root. Each solver joins trees in its
//! own way.

/// Returns the root of the tree that holds `node`, and shortens the path to that root.
///
/// The first two steps up are taken without a test. That is safe because a root is its own parent.
/// It is faster because most trees are no deeper, and a branch on the depth would often be
/// mispredicted.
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
