//! Trees. A branch is stored as its tag and plane, both subtrees, and then the rest of its fields.
//! Trees can be deep, so both directions keep their own stack.

use super::{Decoded, Reader, Wire, Writer};
use crate::records::{Bsp, BspNode, BspTag, PortalPolygon};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TreeKind {
    Physics,
    Drawing,
    Cell,
}

wire! {
    PortalPolygon { polygon, portal }
}

/// What is still to be done for the branch with this index.
enum Pending {
    Positive(usize),
    Negative(usize),
    Tail(usize),
}

pub(super) fn read_tree(r: &mut Reader, kind: TreeKind) -> Decoded<Bsp> {
    let (mut nodes, mut pending) = (Vec::with_capacity(16), Vec::with_capacity(32));
    read_head(r, kind, &mut nodes, &mut pending)?;
    while let Some(step) = pending.pop() {
        let child = Some(nodes.len() as u32);
        match step {
            Pending::Positive(index) => nodes[index].positive = child,
            Pending::Negative(index) => nodes[index].negative = child,
            Pending::Tail(index) => {
                read_tail(r, kind, &mut nodes[index])?;
                continue;
            }
        }
        read_head(r, kind, &mut nodes, &mut pending)?;
    }
    Ok(Bsp { nodes })
}

fn schedule(tag: BspTag, index: usize, pending: &mut Vec<Pending>) {
    pending.push(Pending::Tail(index));
    pending.extend(tag.has_negative().then_some(Pending::Negative(index)));
    pending.extend(tag.has_positive().then_some(Pending::Positive(index)));
}

#[inline]
fn read_head(
    r: &mut Reader,
    kind: TreeKind,
    nodes: &mut Vec<BspNode>,
    pending: &mut Vec<Pending>,
) -> Decoded<()> {
    let mut node = BspNode { tag: BspTag(r.get::<u32>()?.to_be_bytes()), ..BspNode::default() };
    if node.is_leaf() {
        node.leaf_index = r.get()?;
        if kind == TreeKind::Physics {
            (node.solid, node.sphere) = r.get()?;
            let count = r.count()?;
            node.polygons = r.shorts(count)?;
            r.align_if_old()?;
        }
    } else {
        node.plane = r.get()?;
        schedule(node.tag, nodes.len(), pending);
    }
    nodes.push(node);
    Ok(())
}

/// A `PORT` node has a tail only in a drawing tree.
fn has_sphere(kind: TreeKind, tag: BspTag) -> bool {
    kind == TreeKind::Drawing || kind == TreeKind::Physics && tag != BspTag::PORTAL
}

fn read_tail(r: &mut Reader, kind: TreeKind, node: &mut BspNode) -> Decoded<()> {
    if has_sphere(kind, node.tag) {
        node.sphere = r.get()?;
    }
    if kind == TreeKind::Drawing {
        let polygon_count = r.count()?;
        let portal_count = if node.tag == BspTag::PORTAL { r.count()? } else { 0 };
        node.polygons = r.shorts(polygon_count)?;
        node.portals = r.list(portal_count)?;
        r.align_if_old()?;
    }
    Ok(())
}

pub(super) fn write_tree(w: &mut Writer, tree: &Bsp, kind: TreeKind) {
    if let Err(cause) = check_shape(&tree.nodes) {
        return w.require(false, || cause);
    }
    let mut pending = Vec::new();
    write_head(w, kind, &tree.nodes, 0, &mut pending);
    while let Some(step) = pending.pop() {
        let child = match step {
            Pending::Positive(index) => tree.nodes[index].positive,
            Pending::Negative(index) => tree.nodes[index].negative,
            Pending::Tail(index) => {
                write_tail(w, kind, &tree.nodes[index]);
                None
            }
        };
        if let Some(child) = child {
            write_head(w, kind, &tree.nodes, child as usize, &mut pending);
        }
    }
}

/// Whether the nodes form a tree from node 0, and their tags say so.
fn check_shape(nodes: &[BspNode]) -> Result<(), String> {
    let mut has_parent = vec![false; nodes.len()];
    *has_parent.first_mut().ok_or("a tree needs at least one node")? = true;
    for (index, node) in nodes.iter().enumerate() {
        let tag = node.tag;
        if (tag.has_positive(), tag.has_negative())
            != (node.positive.is_some(), node.negative.is_some())
        {
            return Err(format!("the tag {tag:?} of tree node {index} does not fit its children"));
        }
        for child in [node.positive, node.negative].into_iter().flatten() {
            match has_parent.get_mut(child as usize) {
                Some(taken @ false) => *taken = true,
                Some(true) => return Err(format!("tree node {child} is reached twice")),
                None => {
                    return Err(format!(
                        "tree node {index} has a child, {child}, that is not there"
                    ));
                }
            }
        }
    }
    Ok(())
}

fn write_head(
    w: &mut Writer,
    kind: TreeKind,
    nodes: &[BspNode],
    index: usize,
    pending: &mut Vec<Pending>,
) {
    let node = &nodes[index];
    w.put(&u32::from_be_bytes(node.tag.0));
    if node.is_leaf() {
        w.put(&node.leaf_index);
        if kind == TreeKind::Physics {
            w.put(&(node.solid, node.sphere));
            w.put(&node.polygons);
        }
    } else {
        w.put(&node.plane);
        schedule(node.tag, index, pending);
    }
}

fn write_tail(w: &mut Writer, kind: TreeKind, node: &BspNode) {
    if has_sphere(kind, node.tag) {
        w.put(&node.sphere);
    }
    if kind == TreeKind::Drawing {
        let is_portal = node.tag == BspTag::PORTAL;
        w.require(is_portal || node.portals.is_empty(), || "only a PORT node has portals".into());
        w.count::<u32>(node.polygons.len(), "polygons");
        if is_portal {
            w.count::<u32>(node.portals.len(), "portals");
        }
        w.all(&node.polygons);
        w.all(&node.portals);
    }
}
