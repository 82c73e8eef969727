//! Numbering states. Each is kept whole, so no result rests on a hash.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::limits::{Budget, Reservation, Stop};

/// An entry, its control byte and the spare room beside them, with the old table while it is being copied.
const TABLE_BYTES_PER_ENTRY: u64 = 16;

pub(crate) struct Keys {
    cells: Vec<i64>,
    ends: Vec<usize>,
    /// Each key's number, and half of its hash, which spares reading the keys when the table grows.
    table: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
    key_memory: Reservation,
    table_memory: Reservation,
}

fn spread(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}

impl Keys {
    pub fn new(budget: &Budget) -> Self {
        Self {
            cells: Vec::new(),
            ends: vec![0],
            table: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            key_memory: budget.empty_reservation(),
            table_memory: budget.empty_reservation(),
        }
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[i64] {
        &self.cells[self.ends[number]..self.ends[number + 1]]
    }

    #[inline]
    pub fn find(&self, key: &[i64]) -> Option<usize> {
        self.find_tagged(key, self.tag(key))
    }

    /// The key's number. A new key gets the next one.
    #[inline]
    pub fn number(&mut self, key: &[i64]) -> Result<usize, Stop> {
        let tag = self.tag(key);
        if let Some(number) = self.find_tagged(key, tag) {
            return Ok(number);
        }
        let number = u32::try_from(self.len()).map_err(|_| Stop::Memory)?;
        self.key_memory.make_room(&mut self.cells, key.len())?;
        self.key_memory.make_room(&mut self.ends, 1)?;
        if self.table.len() == self.table.capacity() {
            let more = self.table.len().max(8);
            self.table_memory.resize(2 * more as u64 * TABLE_BYTES_PER_ENTRY)?;
            self.table.try_reserve(more, |entry| spread(entry.1)).map_err(|_| Stop::Memory)?;
        }
        self.cells.extend_from_slice(key);
        self.ends.push(self.cells.len());
        self.table.insert_unique(spread(tag), (number, tag), |entry| spread(entry.1));
        Ok(number as usize)
    }

    #[inline]
    fn tag(&self, key: &[i64]) -> u32 {
        self.hasher.hash_one(key) as u32
    }

    #[inline]
    fn find_tagged(&self, key: &[i64], tag: u32) -> Option<usize> {
        // A call to `memcmp` would cost more than comparing these few cells.
        let is_it = |entry: &(u32, u32)| entry.1 == tag && self.get(entry.0 as usize).iter().eq(key);
        self.table.find(spread(tag), is_it).map(|entry| entry.0 as usize)
    }
}

/// A value for each of some states.
pub(crate) struct StateMap<Value> {
    pub keys: Keys,
    pub values: Vec<Value>,
    memory: Reservation,
}

impl<Value: Default> StateMap<Value> {
    pub fn new(budget: &Budget) -> Self {
        Self { keys: Keys::new(budget), values: Vec::new(), memory: budget.empty_reservation() }
    }

    #[inline]
    pub fn find(&self, key: &[i64]) -> Option<&Value> {
        self.keys.find(key).map(|number| &self.values[number])
    }

    /// The key's number. A new key gets the default value.
    #[inline]
    pub fn number(&mut self, key: &[i64]) -> Result<usize, Stop> {
        self.memory.make_room(&mut self.values, 1)?;
        let number = self.keys.number(key)?;
        if number == self.values.len() {
            self.values.push(Value::default());
        }
        Ok(number)
    }
}
