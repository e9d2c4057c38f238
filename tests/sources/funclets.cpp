// Destructors, nested handlers and a forced tail call, with no headers so that it builds for any target.
struct Guard {
  int id;
  ~Guard();
};
int work(int);
void report(int);

int handle(int n) {
  Guard outer{1};
  try {
    Guard inner{2};
    n = work(n);
  } catch (int code) {
    Guard in_handler{3};
    for (int i = 0; i < code; i++)
      report(i);
    try {
      n += work(code);
    } catch (...) {
      report(-1);
    }
  } catch (...) {
    if (n > 3)
      report(-2);
    throw;
  }
  return n;
}

int forward(int n) { [[clang::musttail]] return work(n + 1); }
