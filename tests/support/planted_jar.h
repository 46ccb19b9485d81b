// Java libraries of our own, compiled for the tests that need them.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"

#include <map>

namespace assay::test {

// A JDK and the pinned jars, which `./dev test` fetches. For doctest::skip and QSKIP.
bool hasJava();

// Compiles sources, by their paths under `folder`/src, into `folder`/classes and `folder`/NAME.jar,
// with line numbers and parameter names. Throws if they do not compile.
Path buildJar(const Path& folder, const std::string& name,
              const std::map<std::string, std::string>& sources,
              const std::vector<Path>& classPath = {});

// The package org.example.notes:
//   Notes.read(byte[]) throws NoteFormatException   has the three defects below
//   NoteReader(InputStream), next(), close()        is sound, and is AutoCloseable
// and, outside the jar, NotesFuzzer.java, a harness that calls Notes.read and catches nothing.
class PlantedJar {
public:
    static constexpr std::string_view badIndex = "#c9";  // ArrayIndexOutOfBounds in Notes.colour
    static constexpr std::string_view recursion = "#l0"; // StackOverflowError in Notes.follow
    static constexpr std::string_view traversal = "#f../jazzer-traversal"; // in Notes.attach
    static constexpr std::string_view refused = "plain";                   // NoteFormatException
    static constexpr std::string_view harmless = "#tHello";

    // Built on first use, once for a test program.
    static const PlantedJar& get();

    const Path& jar() const { return m_jar; }
    Path classFolder() const { return m_folder / "classes"; }
    Path sourceRoot() const { return m_folder / "src"; }
    Path harnessFile() const { return m_folder / "NotesFuzzer.java"; }
    Target target() const;

private:
    PlantedJar();

    ScratchFolder m_folder;
    Path m_jar;
};

} // namespace assay::test
