// Asks for what a change to findings needs, and then makes it. Each returns at once. Those on one
// finding act on the book's current one, which there must be.
#pragma once

class QWidget;

namespace assay::ui {

class FindingBook;

void askToOverride(FindingBook& book, QWidget* parent);
void askToAttach(FindingBook& book, QWidget* parent);
void askToMerge(FindingBook& book, QWidget* parent);
void askToSplit(FindingBook& book, QWidget* parent);
void askForIgnoredFrames(FindingBook& book, QWidget* parent);
void askForKnownBugs(FindingBook& book, QWidget* parent);
void askToRecheck(FindingBook& book, QWidget* parent);
void askToBisect(FindingBook& book, QWidget* parent);

} // namespace assay::ui
