// Shows an input as hexadecimal and text, with each slice's bytes tinted and outlined. It paints
// only the rows in view, so the input's size costs nothing.
#pragma once

#include "engine/explain/explanation.h"
#include "ui/theme/theme.h"

#include <QAbstractScrollArea>

namespace assay::ui {

// Tells neighbouring slices apart. Their names are beside the same colours in the list of slices.
Colour tintOfSlice(std::size_t index);

class HexView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit HexView(QWidget* parent = nullptr);

    // A range with no tint of its own has that of a slice.
    void setInput(std::shared_ptr<const std::string> bytes, std::vector<ByteRange> ranges,
                  std::vector<Colour> tints = {});
    void setUnmarkedName(const QString& name) { m_unmarkedName = name; } // for the tooltip
    void emphasise(const std::set<std::string>& slices); // and scroll to the first of them
    QRect cellOf(std::size_t offset) const;              // in viewport()

    QSize sizeHint() const override;

Q_SIGNALS:
    void slicePicked(const std::string& slice);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    int digitWidth() const;
    std::size_t bytesInRow() const;
    QRect characterOf(std::size_t offset) const;
    std::pair<std::size_t, std::size_t> offsetsInView() const;
    std::optional<std::size_t> offsetAt(const QPoint& point) const;
    const ByteRange* rangeAt(std::size_t offset) const;
    void paintByte(QPainter& painter, std::size_t offset) const;
    void fitScrollBar();

    std::shared_ptr<const std::string> m_bytes = std::make_shared<std::string>();
    std::vector<ByteRange> m_ranges;
    std::vector<Colour> m_tints;
    QString m_unmarkedName = tr("in no slice");
    std::set<std::string> m_emphasised;
};

} // namespace assay::ui
