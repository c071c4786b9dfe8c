#define complex _Complex
extern float _Complex I, _Complex_I;
