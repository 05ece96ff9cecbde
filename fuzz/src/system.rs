//! Quadratic systems in the format of the MQ Challenge, and points as answers or as SAT models.

use quadrica::exchange::{Field, Format, System};

use crate::{Target, assert_fit_to_show};

const ORDERS: [usize; 4] = [2, 16, 31, 256];
const VARIABLES: usize = 3;

pub(crate) struct Systems;

impl Target for Systems {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let mut seeds = vec![b"c a comment\ns SATISFIABLE\nv 1 -2\nv 3 -4 0\n".to_vec()];
        for field in ORDERS.map(|q| Field::of_order(q).unwrap()) {
            let (system, solution) = System::planted(field, VARIABLES, 2, 1).unwrap();
            seeds.extend([text(&system).into(), field.format_point(&solution).into()]);
        }
        seeds
    }

    fn check(&self, input: &[u8]) {
        match System::read(input) {
            Ok(system) => {
                let tidy = text(&system);
                assert_eq!(text(&System::read(tidy.as_bytes()).unwrap()), tidy);
                // At zero, a polynomial is its last coefficient.
                let values = system.evaluate(&vec![0; system.variables()]).unwrap();
                assert_eq!(values.last(), system.coefficients().last());
            }
            Err(error) => assert_fit_to_show(error),
        }
        for field in ORDERS.map(|q| Field::of_order(q).unwrap()) {
            match field.read_point(VARIABLES, input) {
                Ok(point) => {
                    assert!(point.iter().all(|&element| usize::from(element) < field.order()));
                    let tidy = field.format_point(&point);
                    assert_eq!(field.read_point(VARIABLES, tidy.as_bytes()).unwrap(), point);
                }
                Err(error) => assert_fit_to_show(error),
            }
        }
    }
}

fn text(system: &System) -> String {
    system.export(Format::Challenge).unwrap().to_string()
}
