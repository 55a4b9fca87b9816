#include "agents/combat/Weapon.h"

namespace sandtable {

const TypeDescriptor& weaponDescriptor() {
    const FieldCondition flies{"kind", {"projectile"}};
    static const TypeDescriptor descriptor{
        .id = "weapon",
        .label = "Weapon",
        .help = "What an Attack node fires. A sword is a ray with a short range.",
        .fields = {
            choiceField("kind", "Kind",
                        "A ray hits at once. A projectile flies, and can be dodged.",
                        {"ray", "projectile"}),
            numberField("damage", "Damage", "Of each pellet. Below zero, it heals.", 10, "", 1e9,
                        -1e9),
            numberField("range", "Range", "How far a shot goes.", 15, "m", 1000, 0.1),
            numberField("interval", "Interval", "From one shot to the next.", 0.5, "s", 3600),
            numberField("spread", "Spread", "The whole width of the cone in which shots scatter.",
                        0, "°", 180),
            wholeField("pellets", "Pellets", "How many leave with each shot.", 1, 1, 64),
            onlyIf(flies, numberField("speed", "Speed", "As it leaves.", 20, "m/s", 1000, 0.1)),
            onlyIf(flies, numberField("drop", "Drop",
                                      "How fast it gains speed downwards. Shooters allow for it.",
                                      0, "m/s²", 100)),
            numberField("blast", "Blast radius",
                        "It hurts all in the open within this of where it lands, and less the "
                        "further they are.",
                        0, "m", 100),
            numberField("knockback", "Knockback",
                        "The shove that it gives an actor with a Body that can move.", 0, "N·s",
                        1e6),
            boolField("hurts_team", "Hurts own team", "Otherwise it passes through team-mates.",
                      false),
            wholeField("magazine", "Magazine", "Shots between reloads. At 0 it never reloads.", 0,
                       0, 100'000),
            numberField("reload_time", "Reload time", "It reloads by itself once it is empty.", 1.5,
                        "s", 3600),
            optionalReference("ammunition", "Ammunition",
                              "The stock that rounds are taken from: an int field of its bearer.",
                              "component_field", "Unlimited"),
            numberField("noise", "Noise", "How far a shot is heard.", 0, "m", 200)}};
    return descriptor;
}

const TypeDescriptor& weaponsComponent() {
    static const TypeDescriptor descriptor{
        .id = "weapons",
        .label = "Weapons",
        .help = "What the actor attacks with. Magazines start full.",
        .fields = {
            referenceList("weapons", "Weapons", "It starts with the first in hand.", "weapon"),
            numberField("aim_error", "Aim error", "Added to each weapon's spread.", 0, "°", 180),
            numberField("height", "Held at", "The height that shots leave from.", 1.2, "m", 100)}};
    return descriptor;
}

Weapon::Weapon(const Fields& fields, const BrainLibrary& library, int tickRate)
    : damage(fields.get<double>("damage")), range(fields.get<double>("range")),
      speed(fields["kind"] == Value("ray") ? 0.0 : fields.get<double>("speed")),
      drop(speed > 0 ? fields.get<double>("drop") : 0.0), blast(fields.get<double>("blast")),
      knockback(fields.get<double>("knockback")), spread(fields.get<double>("spread")),
      noise(fields.get<double>("noise")), pellets(fields.get<std::int32_t>("pellets")),
      magazine(fields.get<std::int32_t>("magazine")),
      interval(std::max<std::int64_t>(ticksIn(fields.get<double>("interval"), tickRate), 1)),
      reloadTicks(ticksIn(fields.get<double>("reload_time"), tickRate)),
      ammunition(indexOfId(library.componentFields, fields.get<Id>("ammunition"))),
      hurtsTeam(fields.get<bool>("hurts_team")) {}

std::vector<Weapon> weaponsOf(const AiDefinition& ai, int tickRate) {
    std::vector<Weapon> weapons;
    weapons.reserve(ai.weapons.size());
    for (const Record& weapon : ai.weapons) {
        weapons.emplace_back(weapon.fields, ai, tickRate);
    }
    return weapons;
}

} // namespace sandtable
