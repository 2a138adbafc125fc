#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): an exception that Catch2 lets through should end the tests
int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
