// Shows one picture through a camera, with the document's selection and violations on it. The
// classes under gestures/ turn its mouse and key events into edits.
#pragma once

#include "ui/plans/drawing/camera.h"
#include "ui/plans/drawing/gestures/gesture.h"

#include <QPointer>
#include <QWidget>

namespace assay::ui {

class EmptyState;
class Minimap;
class PlanDocument;

class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(const QString& name, QWidget* parent = nullptr);

    void setDocument(PlanDocument* document);
    PlanDocument* document() const;

    // What was on screen stays where it was, unless the document has turned to another plan.
    void setPicture(std::shared_ptr<const Picture> picture);
    void showFailure(const QString& why); // in place of a picture
    const Picture* picture() const { return m_picture.get(); }
    const Emphasis& emphasis() const { return m_emphasis; }

    // Where to click a place, which may be out of view. None if it is not drawn.
    std::optional<QPoint> pointOf(const Place& place) const;
    const Spot* spotAt(const QPoint& point) const;
    const Spot* currentSpot() const;
    std::vector<Violation> violationsAt(const Place& place) const; // those drawn on it

    const Camera& camera() const { return m_camera; }
    void moveCamera(const std::function<void(Camera&)>& move);
    void zoomBy(double factor); // about the middle of the view
    void reveal(const Place& place);

    const Gesture& gesture() const { return m_gesture; }
    void setGesture(Gesture gesture);
    void completeGesture();
    void startConnection(const Place& from); // to be aimed with the keys or a click

    void setHovered(std::optional<Place> place);
    void setFound(std::set<Place> places);

Q_SIGNALS:
    void pictureChanged();
    void stateChanged(); // the camera, the gesture, the selection or the violations
    void addCallRequested(const assay::Position& at);

    void inspectRequested(const assay::Place& place);
    void foldToggled(const std::string& step);
    void findRequested();
    void retryRequested();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addNotices();
    void keepInPlace(const Picture& next);
    void followSelection();
    void followReview();
    void refresh();
    QString wordsAbout(const Spot& spot) const;

    QPointer<PlanDocument> m_document;
    std::shared_ptr<const Picture> m_picture;
    Marks m_marks;
    Emphasis m_emphasis;
    Camera m_camera;
    Gesture m_gesture;
    bool m_startsAfresh = true;
    Minimap* m_minimap;
    EmptyState* m_empty = nullptr;
    EmptyState* m_failure = nullptr;
};

} // namespace assay::ui
