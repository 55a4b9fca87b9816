#include "brain/expression/Functions.h"

#include "brain/Tick.h"

#include <algorithm>

namespace sandtable {
namespace {

/// Halves go away from zero. MinGW's `std::round` takes the last number below a half up to 1.
double nearestWhole(double number) {
    const double whole = std::trunc(number);
    return whole + std::trunc(2 * (number - whole));
}

using Arguments = const Operand*;

/// Spelled out, because the order of the additions is part of the contract.
double dotProduct(const Vec3& one, const Vec3& other) {
    return ((one.x * other.x) + (one.y * other.y)) + (one.z * other.z);
}

double lengthOf(const Vec3& vector) {
    return std::sqrt(dotProduct(vector, vector));
}

Operand divided(const Operand& value, double divisor) {
    return divisor == 0.0 ? Operand(0.0) : value / divisor;
}

void addForms(std::vector<Function>& functions, FieldType type) {
    using enum FieldType;
    functions.insert(functions.end(),
                     {{"+", {type, type}, type, [](Arguments a) { return a[0] + a[1]; }},
                      {"-", {type, type}, type, [](Arguments a) { return a[0] - a[1]; }},
                      {"-", {type}, type, [](Arguments a) { return -a[0]; }},
                      {"*", {type, type == Int ? Int : Float}, type, [](Arguments a) {
                           return a[0] * a[1].x;
                       }}});
    if (type != Vector) {
        functions.insert(
            functions.end(),
            {{"abs", {type}, type, [](Arguments a) { return scalar(std::abs(a[0].x)); }},
             {"min",
              {type, type},
              type,
              [](Arguments a) { return scalar(std::min(a[0].x, a[1].x)); }},
             {"max",
              {type, type},
              type,
              [](Arguments a) { return scalar(std::max(a[0].x, a[1].x)); }},
             {"clamp", {type, type, type}, type, [](Arguments a) {
                  return scalar(std::min(std::max(a[0].x, a[1].x), a[2].x));
              }}});
    }
}

/// An actor that is not there is as far away as anything can be.
Operand gapBetween(const std::optional<Vec3>& one, const std::optional<Vec3>& other) {
    return scalar(one && other ? lengthOf(*one - *other) : std::numeric_limits<double>::max());
}

std::vector<Function> actorFunctions() {
    using enum FieldType;
    return {{"alive",
             {Actor},
             Bool,
             nullptr,
             [](Arguments a, const Tick& tick) { return truthOf(tick.isAlive(a[0])); }},
            {"position",
             {Actor},
             Vector,
             nullptr,
             [](Arguments a, const Tick& tick) { return tick.locate(a[0]).value_or(Vec3(0.0)); }},
            {"velocity",
             {Actor},
             Vector,
             nullptr,
             [](Arguments a, const Tick& tick) {
                 const std::optional<ActorIndex> actor = tick.living(a[0]);
                 return actor ? tick.owner().velocityOf(*actor, tick.actor()) : Vec3(0.0);
             }},
            {"health",
             {Actor},
             Float,
             nullptr,
             [](Arguments a, const Tick& tick) {
                 const std::optional<ActorIndex> actor = tick.living(a[0]);
                 return scalar(actor ? tick.owner().healthOf(*actor, tick.actor()) : 0.0);
             }},
            {"distance",
             {Actor, Actor},
             Float,
             nullptr,
             [](Arguments a, const Tick& tick) {
                 return gapBetween(tick.locate(a[0]), tick.locate(a[1]));
             }},
            {"distance",
             {Actor, Vector},
             Float,
             nullptr,
             [](Arguments a, const Tick& tick) { return gapBetween(tick.locate(a[0]), a[1]); }},
            {"distance", {Vector, Actor}, Float, nullptr, [](Arguments a, const Tick& tick) {
                 return gapBetween(a[0], tick.locate(a[1]));
             }}};
}

std::vector<Function> makeExpressionFunctions() {
    using enum FieldType;
    std::vector<Function> functions{
        {"and", {Bool, Bool}, Bool, [](Arguments a) { return a[0] * a[1].x; }},
        {"or", {Bool, Bool}, Bool, [](Arguments a) { return glm::max(a[0], a[1]); }},
        {"not", {Bool}, Bool, [](Arguments a) { return truthOf(a[0].x == 0); }},
        {"<", {Float, Float}, Bool, [](Arguments a) { return truthOf(a[0].x < a[1].x); }},
        {"<=", {Float, Float}, Bool, [](Arguments a) { return truthOf(a[0].x <= a[1].x); }},
        {">", {Float, Float}, Bool, [](Arguments a) { return truthOf(a[0].x > a[1].x); }},
        {">=", {Float, Float}, Bool, [](Arguments a) { return truthOf(a[0].x >= a[1].x); }},
        {"*", {Float, Vector}, Vector, [](Arguments a) { return a[1] * a[0].x; }},
        {"/", {Float, Float}, Float, [](Arguments a) { return divided(a[0], a[1].x); }},
        {"/", {Vector, Float}, Vector, [](Arguments a) { return divided(a[0], a[1].x); }},
        {"%",
         {Int, Int},
         Int,
         [](Arguments a) { return scalar(a[1].x == 0 ? 0 : std::fmod(a[0].x, a[1].x)); }},
        {"floor", {Float}, Int, [](Arguments a) { return scalar(std::floor(a[0].x)); }},
        {"ceil", {Float}, Int, [](Arguments a) { return scalar(std::ceil(a[0].x)); }},
        {"round", {Float}, Int, [](Arguments a) { return scalar(nearestWhole(a[0].x)); }},
        {"sqrt",
         {Float},
         Float,
         [](Arguments a) { return scalar(std::sqrt(std::max(a[0].x, 0.0))); }},
        {"vector",
         {Float, Float, Float},
         Vector,
         [](Arguments a) { return Operand(a[0].x, a[1].x, a[2].x); }},
        {".x", {Vector}, Float, [](Arguments a) { return scalar(a[0].x); }},
        {".y", {Vector}, Float, [](Arguments a) { return scalar(a[0].y); }},
        {".z", {Vector}, Float, [](Arguments a) { return scalar(a[0].z); }},
        {"dot",
         {Vector, Vector},
         Float,
         [](Arguments a) { return scalar(dotProduct(a[0], a[1])); }},
        {"length", {Vector}, Float, [](Arguments a) { return scalar(lengthOf(a[0])); }},
        {"distance",
         {Vector, Vector},
         Float,
         [](Arguments a) { return scalar(lengthOf(a[0] - a[1])); }},
        {"normalize", {Vector}, Vector, [](Arguments a) { return divided(a[0], lengthOf(a[0])); }}};
    for (const FieldType type : {Int, Float, Vector}) {
        addForms(functions, type);
    }
    std::ranges::move(actorFunctions(), std::back_inserter(functions));
    return functions;
}

} // namespace

const std::vector<Function>& expressionFunctions() {
    static const std::vector<Function> functions = makeExpressionFunctions();
    return functions;
}

} // namespace sandtable
