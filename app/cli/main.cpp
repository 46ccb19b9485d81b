#include "app/cli/command.h"

int main(int argc, char** argv)
{
    return assay::cli::runCommand({argv + 1, argv + argc});
}
