import pickle

from hypothesis import given

from tests import generated
from tracker.model.shared_map import shared_map


@given(generated.randoms)
def test_it_behaves_as_a_dict_that_is_copied_at_each_change(rng):
    plain = {str(number): 0 for number in range(rng.choice([0, 40, 127, 128, 300]))}
    versions = [(plain, shared_map(plain.items()))]
    for value in range(200):
        (plain, shared), key = versions[-1], str(rng.randrange(400))
        if rng.random() < 0.3:
            versions.append(({each: plain[each] for each in plain if each != key}, shared.without(key)))
        else:
            versions.append((plain | {key: value}, shared.with_entry(key, value)))
    for plain, shared in versions[::20]:
        assert (list(shared.items()), len(shared)) == (list(plain.items()), len(plain))
        assert pickle.loads(pickle.dumps(shared)) == shared
        for key in list(plain)[::50]:
            assert list(shared.keys_from(key)) == list(plain)[list(plain).index(key) :]
