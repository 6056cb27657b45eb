//! A hash's state, alone and among those of other lanes.

/// An array of words. In the states of `width` lanes, word `w` of lane `l` is at `w * width + l`.
pub(crate) trait State<Word: Copy>:
    Copy + Default + PartialEq + AsRef<[Word]> + AsMut<[Word]> + 'static
{
    const WORDS: usize;

    /// Room for as many lanes as there are states.
    fn flatten(states: &mut [Self]) -> &mut [Word];

    #[inline(always)]
    fn get(states: &[Word], width: usize, lane: usize) -> Self {
        let mut state = Self::default();
        state.as_mut().iter_mut().enumerate().for_each(|(at, word)| *word = states[at * width + lane]);
        state
    }

    #[inline(always)]
    fn put(&self, states: &mut [Word], width: usize, lane: usize) {
        self.as_ref().iter().enumerate().for_each(|(at, word)| states[at * width + lane] = *word);
    }
}

impl<Word: Copy + PartialEq + 'static, const WORDS: usize> State<Word> for [Word; WORDS]
where
    Self: Default,
{
    const WORDS: usize = WORDS;

    #[inline(always)]
    fn flatten(states: &mut [Self]) -> &mut [Word] {
        states.as_flattened_mut()
    }
}
