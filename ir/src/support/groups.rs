//! Items sorted into numbered groups, in two allocations.

/// Items by group. Within a group they keep their order.
#[derive(Clone, Debug)]
pub(crate) struct Groups<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Groups<T> {
    /// Sorts items, each with the number of its group, into `count` groups.
    pub(crate) fn new(count: usize, items: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // A counting sort. Filling moves each start from slot `group + 1` to the group's end.
        let mut starts = vec![0u32; count + 2];
        items.clone().for_each(|(group, _)| starts[group + 2] += 1);
        (1..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
        let mut sorted = items.clone().next().map_or(Vec::new(), |(_, any)| vec![any; starts[count + 1] as usize]);
        for (group, item) in items {
            sorted[starts[group + 1] as usize] = item;
            starts[group + 1] += 1;
        }
        Self { starts, items: sorted }
    }

    /// How many groups there are.
    pub(crate) fn count(&self) -> usize {
        self.starts.len() - 2
    }

    /// The items of a group; none for a number past the last.
    pub(crate) fn of(&self, group: usize) -> &[T] {
        match self.starts.get(group..group + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }
}
