// The cost of starting any C++ program.
int main() { return 0; }
