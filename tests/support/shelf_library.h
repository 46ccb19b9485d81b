// A Java library with one of each thing that its API model has to hold.
#pragma once

#include "model/file/files.h"

namespace assay::test {

// Built on first use. The package org.example.shelf is in jar(); it uses org.example.glue.Glue,
// which is in dependency(). Loading Shelf would make the file witness().
class ShelfLibrary {
public:
    static const ShelfLibrary& get();

    Path jar() const { return m_folder / "shelf/shelf.jar"; }
    Path classes() const { return m_folder / "shelf/classes"; }
    Path sources() const { return m_folder / "shelf/src"; }
    Path dependency() const { return m_folder / "glue/glue.jar"; }
    Path witness() const { return m_folder / "it ran"; }

private:
    ShelfLibrary();

    ScratchFolder m_folder;
};

} // namespace assay::test
