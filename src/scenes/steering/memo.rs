//! Keeps what is slow to work out for a picture, until what it was made from changes.

use std::sync::{Arc, Mutex, PoisonError, Weak};

/// One value, made from a shared `S` and a key `K`. Clones of a scene share it.
pub struct Memo<S: ?Sized, K, V>(Arc<Mutex<Option<Entry<S, K, V>>>>);

type Entry<S, K, V> = (Weak<S>, K, Arc<V>);

impl<S: ?Sized, K: PartialEq, V> Memo<S, K, V> {
    pub fn get(&self, source: &Arc<S>, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let (source, lock) =
            (Arc::downgrade(source), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((.., value)) = lock().as_ref().filter(|it| it.0.ptr_eq(&source) && it.1 == key)
        {
            return value.clone();
        }
        // Not under the lock, since it may use the pool.
        let value = Arc::new(make());
        *lock() = Some((source, key, value.clone()));
        value
    }
}

impl<S: ?Sized, K, V> Clone for Memo<S, K, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: ?Sized, K, V> Default for Memo<S, K, V> {
    fn default() -> Self {
        Self(Arc::default())
    }
}
