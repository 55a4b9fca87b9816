#pragma once

#include "api/hosted/Customs.h"
#include "api/hosted/ExportedLevel.h"
#include "base/SpatialGrid.h"

namespace sandtable {

/// A run in which the game moves the actors, and answers for the world through its callbacks.
class HostedStage final : public Stage {
public:
    /// `lent` must outlive this.
    HostedStage(StageSetup setup, const st_host& host, LentTexts& lent);

    /// Tells the game of the placed actors, once it can ask about them.
    void announceAll();
    void step(const Jobs& jobs) override;
    /// Of the latest step. Nothing when there are no more.
    std::optional<st_order> nextOrder();
    const ExportedLevel& exported() const { return m_exported; }

    void damage(const DamageOrder& order, std::optional<ActorIndex> by) override;

    Pose pose(ActorIndex actor) const override { return m_figures[actor].pose; }
    Vec3 velocity(ActorIndex actor) const override { return m_figures[actor].velocity; }
    double health(ActorIndex actor) const override { return m_figures[actor].health; }
    MoveStatus moveStatus(ActorIndex actor) const override { return m_figures[actor].move; }
    double radius(ActorIndex actor) const override { return m_figures[actor].radius; }
    std::optional<Legs> legs(ActorIndex actor) const override;
    void actorsNear(const Vec3& centre, double radius,
                    std::vector<ActorIndex>& found) const override;

    // HostedQuestions.cpp: what the game answers, or else the exported level.
    bool hasLineOfSight(const SightLine& line) const override;
    std::optional<double> soundDistance(const Vec3& from, const Vec3& to,
                                        double most) const override;
    std::optional<double> pathCost(ActorIndex actor, const Vec3& from,
                                   const Vec3& to) const override;
    std::optional<Vec3> floorAt(ActorIndex actor, const Vec3& point) const override;
    std::optional<Vec3> randomReachablePoint(ActorIndex actor, double radius,
                                             std::uint32_t seed) const override;
    std::optional<double> paintedValue(std::size_t layer, const Vec3& place) const override;
    std::optional<RayHit> castRay(const Ray& ray) const override;
    bool overlaps(ActorIndex one, ActorIndex other) const override;
    std::optional<steering::WallHit> feelWall(ActorIndex actor, const Vec3& to) const override;

    void requestMove(ActorIndex actor, const MoveRequest& request) override;
    void stopMoving(ActorIndex actor) override;
    void face(ActorIndex actor, const Vec3& direction, double turnRate) override;
    void steer(ActorIndex actor, const Vec3& velocity, const Vec3& forward) override;
    std::optional<ActorIndex> carryOut(ActorIndex actor, const Order& order) override;

private:
    /// An actor as the game last told of it. Every answer in a step comes from one such look.
    struct Figure {
        Pose pose;
        Vec3 velocity{};
        double health = 0.0;
        MoveStatus move = MoveStatus::Idle;
        // From its components.
        std::optional<Legs> legs;
        double radius = 0.0;

        void archive(StateArchive& archive) {
            ARCHIVE_FIELDS(archive, pose.position, pose.forward, velocity, health, move);
        }
    };

    /// An order for the game. It holds no id, so it can wait across a reload.
    struct Dispatch {
        st_order order;
        std::string name;
    };

    void readActor(ActorIndex actor, Figure& figure);
    void indexFigures();
    void workDoors();
    void dispatchChanges(const Passages::Passage& door, const Passages::State& before);
    void dispatch(std::optional<ActorIndex> actor, st_order order, std::string name = {});
    void announce(ActorIndex actor);

    void place(ActorIndex actor, const std::optional<Pose>& pose) override;
    void welcome(ActorIndex actor, const Vec3& velocity) override;
    void destroyNow(ActorIndex actor, std::optional<ActorIndex> by) override;
    void refit(ActorIndex actor, const Id& type) override;
    void archiveSystems(StateArchive& archive) override;
    void clearSystems() override { m_figures.clear(); }
    void resume() override {}
    void followEdit(const Stage& old) override;

    st_host m_host;
    Customs m_customs;
    ExportedLevel m_exported{*this};
    std::vector<Weapon> m_weapons;
    ActorStore<Figure> m_figures;
    SpatialGrid m_grid;
    std::vector<Dispatch> m_gathered; ///< Since the latest step ended.
    std::vector<Dispatch> m_orders;
    std::size_t m_ordersRead = 0;
};

} // namespace sandtable
