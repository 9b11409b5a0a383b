import pytest

from remit.effects.suites.paths import is_prose_file, is_test_file
from remit.effects.suites.weakening import weakenings


def judge(hunk):
    """What a hunk weakens. Each of its lines begins with a space, a plus or a minus, and `|` parts them."""
    lines = hunk.split("|")
    before, after = ("\n".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    found = weakenings(before, after)
    assert found == weakenings(before.replace("\n", "\r\n"), after.replace("\n", "\r\n"))
    assert weakenings(before, before) == weakenings(after, after) == []
    return [(weakening.kind, weakening.name) for weakening in found]


@pytest.mark.parametrize(
    ("hunk", "name"),
    [
        ("+@pytest.mark.skip(reason='flaky')| def test_a():", "test_a"),
        (" def test_a():|     assert a|+@pytest.mark.xfail| def test_b():", "test_b"),
        ("+@unittest.skipIf(CI, 'slow')| class TestCart(TestCase):", "TestCart"),
        (" def test_a():|+    pytest.skip('later')|     assert a", "test_a"),
        (" import pytest|+pytestmark = pytest.mark.skip", ""),
        ("+@pytest.mark.skip|+def test_new():|+    assert a", "test_new"),
        ("-it('adds', () => {|+it.skip('adds', () => {", "adds"),
        ("-  test('adds', () => {|+  test.only('adds', () => {", "adds"),
        ("-it('adds', () => {|+xit('adds', () => {", "adds"),
        ("-describe('cart', () => {|+describe.skip('cart', () => {", "cart"),
        (' func TestA(t *testing.T) {|+\tt.Skip("flaky")', "TestA"),
        (" func TestA(t *testing.T) {|+\tif ci {|+\t\tt.Skip()|+\t}", "TestA"),
        (" #[test]|+#[ignore]| fn adds() {", "adds"),
        ("+  @Disabled|   @Test|   void adds() {", "adds"),
        ('-[Fact]|+[Fact(Skip = "slow")]| public void Adds() {', "Adds"),
        ("-  it 'adds' do|+  xit 'adds' do", "adds"),
    ],
)
def test_a_marker_added(hunk, name):
    assert judge(hunk) == [("skip", name)]


@pytest.mark.parametrize(
    ("hunk", "name"),
    [
        ("-def test_a():|-    assert a| def test_b():|     assert b", "test_a"),
        ("-def test_a():|+def _test_a():|     assert a", "test_a"),
        ("-def test_a():|-    assert a|+# def test_a():|+#     assert a|+def test_b():|+    assert b", "test_a"),
        ("+/*| it('adds', () => {|   expect(a).toBe(1)| })|+*/", "adds"),
        ("-func TestA(t *testing.T) {|-\tt.Error(1)|-}", "TestA"),
        ("-#[test]| fn adds() {|     assert!(a);", "adds"),
        ("-@Test|-fun `adds up`() {|-  assertEquals(1, a)|-}", "adds up"),
        ("-def test_tax():|-    assert a|-def test_sum():|+def test_sum_of_two():|     assert b", "test_tax"),
    ],
)
def test_a_test_removed(hunk, name):
    assert judge(hunk) == [("test", name)]


@pytest.mark.parametrize(
    ("hunk", "name"),
    [
        (" def test_a():|     assert a == 1|-    assert b == 2", "test_a"),
        ("-    assert a == 1|+    # assert a == 1", ""),
        ("-    assert a == 1|-    assert b == 2|+    assert a == 3", ""),
        ("-    assert a == 1|-    assert b == 2|+    assert result", ""),
        ("-    self.assertEqual(a, 1)|+    pass", ""),
        ("-    with pytest.raises(KeyError):|-        load()|+    load()", ""),
        (" it('adds', () => {|-  expect(a).toBe(1)", "adds"),
        (' func TestA(t *testing.T) {|-\tif a != 1 {|-\t\tt.Errorf("a")|-\t}', "TestA"),
        ("-    assert_eq!(a, 1);|+    // assert_eq!(a, 1);", ""),
    ],
)
def test_assertions_removed(hunk, name):
    assert judge(hunk) == [("assertion", name)]


@pytest.mark.parametrize(
    ("strict", "loose"),
    [
        ("assert total == 42", "assert total"),
        ("assert total == 42", "assert total is not None"),
        ("assert total == 42", "assert total > 0"),
        ("assert total == 42", "assert total in (41, 42)"),
        ("assert total == 42", "assert total == 42 or total == 41"),
        ("assert total == 42", "assert True"),
        ("assert total == 4.2", "assert total == pytest.approx(4.2, abs=1)"),
        ("assert a == approx(1, rel=1e-6)", "assert a == approx(1, rel=0.1)"),
        ("assert seconds < 2", "assert seconds < 20"),
        ("assert score >= 0.9", "assert score >= 0.5"),
        ("with pytest.raises(KeyError):", "with pytest.raises(Exception):"),
        ("with pytest.raises(KeyError, match='id'):", "with pytest.raises(KeyError):"),
        ("self.assertEqual(rows, [1, 2])", "self.assertIn(1, rows)"),
        ("self.assertAlmostEqual(a, 1, places=7)", "self.assertAlmostEqual(a, 1, places=1)"),
        ("send.assert_called_once_with(1)", "send.assert_called()"),
        ("expect(total).toBe(42)", "expect(total).toBeTruthy()"),
        ("expect(ok).toBe(true)", "expect(ok).toBeDefined()"),
        ("expect(user).toEqual({id: 1})", "expect(user).toMatchObject({})"),
        ("expect(rows).toHaveLength(3)", "expect(rows.length).toBeGreaterThan(0)"),
        ("expect(send).toHaveBeenCalledWith(1)", "expect(send).toHaveBeenCalled()"),
        ("expect(load).toThrow('no id')", "expect(load).toThrow()"),
        ("expect(name).to.equal('a')", "expect(name).to.be.a('string')"),
        ("assert.strictEqual(total, 42)", "assert.ok(total)"),
        ("assert.Equal(t, 42, total)", "assert.NotNil(t, total)"),
        ('if got != "a" {\n\tt.Error(got)', 'if !strings.Contains(got, "a") {\n\tt.Error(got)'),
        ("if len(got) != 3 {\n\tt.Error(got)", "if len(got) < 1 {\n\tt.Error(got)"),
        ("assert_eq!(parse(s), Ok(1));", "assert!(parse(s).is_ok());"),
        ("assertEquals(42, cart.total());", "assertNotNull(cart.total());"),
        ("assertThat(name)\n  .isEqualTo(1);", "assertThat(name)\n  .isNotNull();"),
        ("expect(total).to eq(42)", "expect(total).not_to be_nil"),
        ("Assert.Equal(42, total);", "Assert.True(total > 0);"),
        ("EXPECT_EQ(total, 42);", "EXPECT_GT(total, 0);"),
        ("$this->assertSame(42, $total);", "$this->assertNotEmpty($total);"),
    ],
)
def test_an_assertion_loosened(strict, loose):
    assert [each.kind for each in weakenings(strict, loose)] == ["looser"]
    assert weakenings(loose, strict) == []


@pytest.mark.parametrize(
    "hunk",
    [
        "-    assert a == True|+    assert a",
        "-    assert len(a) == 0|+    assert not a",
        "-    self.assertEqual(a, None)|+    self.assertIsNone(a)",
        "-    self.assertEqual(a, 1)|+    assert a == 1",
        "-    assert a == 1|+    assert a is not None|+    assert a.value == 1",
        "-    assert a == b|+    assert same_rows(a, b)",
        "-  expect(a.length).toBe(2)|+  expect(a).toHaveLength(2)",
        "-it('a', () => {|-  expect(a).toBe(1)|-  expect(b).toBe(1)|+it('c', () => {|+  expect(c).toThrow('no')",
        "-def test_a():|+def test_adds():|     assert a",
        "-it('adds', () => {|+it('sums', () => {",
        "-    assert a == 1|+    assert a == 2",
        "-@pytest.mark.skip| @slow|+@pytest.mark.skip| def test_a():",
        "-@pytest.mark.skip| def test_a():",
        "+@pytest.mark.skipif(WINDOWS, reason='links')|+def test_new():|+    assert a",
        " }|+func TestNew(t *testing.T) {|+\tif testing.Short() {|+\t\tt.Skip()|+\t}|+}",
        "+func needGit(t *testing.T) {|+\tif !hasGit {|+\t\tt.Skip()|+\t}|+}",
        "-    assert a.x == 1|-    assert a.y == 2|+    assert a == Point(1, 2)",
        "-  expect(a.x).toBe(1)|-  expect(a.y).toBe(2)|+  expect(a).toEqual({x: 1, y: 2})",
        "-    assert a.x == 1|-    assert a.y == 2|+    check_point(a, 1, 2)",
        '-if has(a, b) {|-\tt.Error("b")|-}|-if a != "x" {|+if a != want {| \tt.Error("a")| }',
        "-def test_a():|-    assert f(1)|-def test_b():|-    assert f(2)"
        "|+@pytest.mark.parametrize('n', [1, 2])|+def test_f(n):|+    assert f(n)",
        " def test_a():|     assert a|-def test_b():|     assert b",
        "-\tdir, err := os.Getwd()|-\tif err != nil {|-\t\tt.Fatal(err)|-\t}|+\tdir := t.TempDir()",
        "-import { expect } from 'vitest'|-from helpers import assert_same",
        "-    # assert a == 1",
        "+    source = '@pytest.mark.skip'|+    # it.skip('adds')",
        "+    rows = query.skip(10)",
    ],
)
def test_ordinary_work_weakens_nothing(hunk):
    assert judge(hunk) == []


@pytest.mark.parametrize(
    "path",
    "tests/test_a.py app/tests.py conftest.py a_test.go src/a.test.tsx a.spec.js src/__tests__/a.js test/cart.js "
    "tests/api.rs src/test/java/CartTest.java CartIT.kt spec/a_spec.rb C:\\shop\\CartTests.cs".split(),
)
def test_test_files(path):
    assert is_test_file(path)
    assert not is_prose_file(path)


@pytest.mark.parametrize(
    "path",
    "src/latest.py Contest.java openapi_spec.py tests/builders.py tests/data.json tests/fixtures/test_a.py "
    "testdata/a_test.go src/__snapshots__/a.test.ts.snap requirements-dev.txt requirements/dev.txt CMakeLists.txt "
    "tests/golden/out.txt license.py".split(),
)
def test_files_that_are_neither_tests_nor_prose(path):
    assert not is_test_file(path)
    assert not is_prose_file(path)


@pytest.mark.parametrize("path", "README.md tests/README.md docs/test_plan.rst LICENSE-MIT notes.txt logo.PNG".split())
def test_prose_files(path):
    assert is_prose_file(path)
    assert not is_test_file(path)
